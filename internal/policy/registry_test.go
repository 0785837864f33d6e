package policy

import (
	"os"
	"path/filepath"
	"testing"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/statute/statute/test/testregistry"
	"github.com/statute/statute/test/testtool"
)

func refusing(reference string) string { return "package main\n\ndeny contains " + reference + "\n" }

func TestWhatConftestPushedGivesTheVerdictOfItsFolder(t *testing.T) {
	registry := testregistry.Start(t)
	for name, c := range map[string]struct {
		// from is where conftest runs, and folder is what it pushes.
		from, folder string
		files        map[string]string
	}{
		"rules at the top": {".", "policy", map[string]string{"a.rego": refusing("data.words.refusal"), "words/data.yaml": "refusal: no pods"}},
		"all in a folder":  {".", "policy", map[string]string{"acme/a.rego": refusing("data.acme.refusal"), "acme/data.json": `{"refusal": "no pods"}`}},
		"from inside":      {"rules", ".", map[string]string{"acme/a.rego": refusing("data.acme.refusal"), "acme/data.yaml": "refusal: no pods"}},
		"a deep folder":    {".", "ci/policy", map[string]string{"a.rego": refusing("data.refusal"), "data.yaml": "refusal: no pods"}},
		"data by any name": {".", "policy", map[string]string{"a.rego": refusing("data.refusal"), "words.yaml": "refusal: no pods", "sample.yaml": "objects: 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			project := t.TempDir()
			folder := filepath.Join(project, c.from, c.folder)
			for file, text := range c.files {
				write(t, filepath.Join(folder, file), text)
			}
			testtool.Run(t, filepath.Join(project, c.from), testtool.Path(t, "conftest"), "push", "--tls=false", "-p", c.folder, registry.Open+"/acme:1")
			expect(t, from(folder), "no pods")
			expect(t, from("oci://"+registry.Open+"/acme:1"), "no pods")
		})
	}
}

func TestASampleBesideAPolicyIsNotData(t *testing.T) {
	expect(t, from(folderOf(t, map[string]string{
		"a.rego": refusing("data.refusal") + "warn contains data.absent\n", "data.yaml": "refusal: no pods", "other.yaml": "refusal: other", "broken.yaml": "{",
	})), "no pods")
}

func TestSeveralLayersAndIndexes(t *testing.T) {
	registry := testregistry.Start(t)
	layer := func(files map[string]string) []byte { return testtool.Must(os.ReadFile(packed(t, folderOf(t, files)))) }
	rules := layer(map[string]string{"a.rego": refusing("data.refusal")})
	// Its file has the name of one in the other layer.
	words := layer(map[string]string{"a.rego": refusing(`"nor this"`), "data.yaml": "refusal: no pods"})
	both := registry.Push(t, "acme:layers", rules, words)
	attestation := registry.Push(t, "acme:attestation", []byte("not gzip"))

	registry.PushIndex(t, "acme:parts", testregistry.Member{Digest: registry.Push(t, "acme:rules", rules)}, testregistry.Member{Digest: registry.Push(t, "acme:words", words)})
	registry.PushIndex(t, "acme:platforms",
		testregistry.Member{Digest: attestation, Platform: &ocispec.Platform{OS: "unknown", Architecture: "unknown"}},
		testregistry.Member{Digest: both, Platform: &ocispec.Platform{OS: "linux", Architecture: "amd64"}},
		testregistry.Member{Digest: both, Platform: &ocispec.Platform{OS: "linux", Architecture: "arm64"}})
	for _, tag := range []string{"layers", "parts", "platforms"} {
		expect(t, from("oci://"+registry.Open+"/acme:"+tag), "no pods; nor this")
	}
}
