package policy

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/statute/statute/test/testregistry"
	"github.com/statute/statute/test/testtool"
)

func packed(t *testing.T, folder string) string {
	name := filepath.Join(t.TempDir(), "acme.tar.gz")
	testtool.Run(t, folder, "tar", "-czf", name, ".")
	return name
}

func keyFiles(t *testing.T, private, public any) (privateFile, publicFile string) {
	encoded := func(kind string, key []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: key}))
	}
	folder := folderOf(t, map[string]string{
		"private.pem": encoded("PRIVATE KEY", testtool.Must(x509.MarshalPKCS8PrivateKey(private))),
		"public.pem":  encoded("PUBLIC KEY", testtool.Must(x509.MarshalPKIXPublicKey(public))),
	})
	return filepath.Join(folder, "private.pem"), filepath.Join(folder, "public.pem")
}

func rsaKeyFiles(t *testing.T) (privateFile, publicFile string) {
	key := testtool.Must(rsa.GenerateKey(rand.Reader, 2048))
	return keyFiles(t, key, key.Public())
}

func signedSample(t *testing.T, flags ...string) string {
	folder := folderOf(t, sample)
	// opa sign would take the dot off this name.
	testtool.Check(t, os.RemoveAll(folder+"/.hidden"))
	testtool.Run(t, folder, testtool.Path(t, "opa"), append([]string{"sign", "--bundle", "."}, flags...)...)
	return folder
}

func TestWithAKeyOnlyWhatItSignedIsRun(t *testing.T) {
	registry := testregistry.Start(t)
	private, public := rsaKeyFiles(t)
	stranger, _ := rsaKeyFiles(t)
	altered := func(change func(folder string)) string {
		folder := signedSample(t, "--signing-key", private)
		change(folder)
		return folder
	}
	for _, c := range []struct{ name, folder, want string }{
		{"signed", altered(func(string) {}), "no pods"},
		{"unsigned", folderOf(t, sample), "it is not signed"},
		{"by another key", signedSample(t, "--signing-key", stranger), "failed to verify JWT signature"},
		{"rule changed", altered(func(f string) { write(t, f+"/pods.rego", sample["pods.rego"]+"warn contains \"more\"\n") }), "pods.rego: digest mismatch"},
		{"data changed", altered(func(f string) { write(t, f+"/words/data.yaml", "refusal: other\n") }), "data.yaml: digest mismatch"},
		{"file added", altered(func(f string) { write(t, f+"/more.rego", "package more\n") }), "more.rego not included in bundle signature"},
		{"file removed", altered(func(f string) { testtool.Check(t, os.Remove(f+"/words/data.yaml")) }), "it lacks words/data.yaml"},
		{"file hidden", altered(func(f string) { testtool.Check(t, os.Rename(f+"/words", f+"/.words")) }), "not included in bundle signature"},
		{"signatures emptied", altered(func(f string) { write(t, f+"/.signatures.json", "{}") }), "missing JWT"},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := packed(t, c.folder)
			registry.Push(t, "acme:1", testtool.Must(os.ReadFile(file)))
			for _, source := range []string{c.folder, file, "oci://" + registry.Open + "/acme:1"} {
				expectError(t, Options{Sources: []string{source}, Key: public}, c.want)
			}
		})
	}
	expect(t, from(signedSample(t, "--signing-key", stranger)), "no pods")
}

func TestBundleThatOPABuildsAndSigns(t *testing.T) {
	key := testtool.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	private, public := keyFiles(t, key, key.Public())
	file := filepath.Join(t.TempDir(), "acme.tar.gz")
	testtool.Run(t, folderOf(t, sample), testtool.Path(t, "opa"),
		"build", "-b", ".", "--ignore", ".hidden", "--signing-key", private, "--signing-alg", "ES256", "-o", file)

	expect(t, Options{Sources: []string{file}, Key: public, Algorithm: "ES256"}, "no pods")
	expectError(t, Options{Sources: []string{file}, Key: public}, "does not verify")
}

func TestRegistry(t *testing.T) {
	registry := testregistry.Start(t)
	digest := registry.Push(t, "team/acme:latest", testtool.Must(os.ReadFile(packed(t, folderOf(t, sample)))))
	expect(t, from("oci://"+registry.Open+"/team/acme"), "no pods")
	expect(t, from("oci://"+registry.Open+"/team/acme@"+digest), "no pods")
	expectError(t, from("oci://"+registry.Open+"/team/acme:2"), "not found")

	registry.Push(t, "broken:1", testtool.Must(os.ReadFile(packed(t, folderOf(t, map[string]string{"a.rego": "package main\n\ndeny contains x if true\n"})))))
	expectError(t, from("oci://"+registry.Open+"/broken:1"), "/broken:1/a.rego:3: var x is unsafe")

	private := from("oci://" + registry.Private + "/team/acme")
	expectError(t, private, "credential")
	login := base64.StdEncoding.EncodeToString([]byte(testregistry.User + ":" + testregistry.Password))
	write(t, filepath.Join(os.Getenv("DOCKER_CONFIG"), "config.json"), fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`, registry.Private, login))
	expect(t, private, "no pods")
}
