package fetch_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/test/testtool"
)

// newHome keeps a test from the user's own logins, and returns an empty cache.
func newHome(t *testing.T) string {
	t.Helper()
	t.Setenv("HELM_CONFIG_HOME", t.TempDir())
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	t.Setenv("HELM_REPOSITORY_CONFIG", "")
	t.Setenv("HELM_REGISTRY_CONFIG", "")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	return filepath.Join(t.TempDir(), "cache")
}

func online(cache string) *fetch.Fetcher {
	return fetch.New(fetch.Options{Network: true, CacheDir: cache})
}

func offline(cache string) *fetch.Fetcher { return fetch.New(fetch.Options{CacheDir: cache}) }

func write(t *testing.T, name, text string) {
	t.Helper()
	testtool.Check(t, os.MkdirAll(filepath.Dir(name), 0o700))
	testtool.Check(t, os.WriteFile(name, []byte(text), 0o600))
}

// pack makes a .tgz of pairs of a name and a text. A text that starts with "->" makes a link.
func pack(t *testing.T, pairs ...string) []byte {
	t.Helper()
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	files := tar.NewWriter(zipped)
	for pair := range slices.Chunk(pairs, 2) {
		if target, isLink := strings.CutPrefix(pair[1], "->"); isLink {
			testtool.Check(t, files.WriteHeader(&tar.Header{Name: pair[0], Typeflag: tar.TypeSymlink, Linkname: target}))
			continue
		}
		testtool.Check(t, files.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1])), Mode: 0o600}))
		testtool.Must(files.Write([]byte(pair[1])))
	}
	testtool.Check(t, files.Close())
	testtool.Check(t, zipped.Close())
	return packed.Bytes()
}

func chartYAML(version string) string {
	return "apiVersion: v2\nname: shop\nversion: " + version + "\n"
}

func chart(t *testing.T, version string) []byte {
	t.Helper()
	return pack(t, "shop/Chart.yaml", chartYAML(version))
}

// versionOf gives the version of the chart shop that a fetcher finds, or its error.
func versionOf(t *testing.T, f *fetch.Fetcher, repository, wanted string) string {
	t.Helper()
	name, err := f.Chart(t.Context(), repository, "shop", wanted)
	if err != nil {
		return err.Error()
	}
	return testtool.Must(loader.Load(name)).Metadata.Version
}

// charts is a Helm repository with some versions of the chart shop.
func charts(t *testing.T, versions ...string) *http.ServeMux {
	t.Helper()
	mux, index := http.NewServeMux(), "entries:\n  shop:\n"
	for _, version := range versions {
		packed := chart(t, version)
		index += fmt.Sprintf("  - {version: %s, urls: [shop-%[1]s.tgz], digest: '%x'}\n", version, sha256.Sum256(packed))
		mux.HandleFunc("/shop-"+version+".tgz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(packed) })
	}
	mux.HandleFunc("/index.yaml", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, index) })
	return mux
}

type server struct {
	*httptest.Server
	requests atomic.Int64
}

func serve(t *testing.T, handle http.HandlerFunc) *server {
	t.Helper()
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		handle(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func needingLogin(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "reader" || password != "for-tests" {
			w.Header().Set("WWW-Authenticate", `Basic realm="tests"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	}
}

// gitRepository is served at /team/repo.
type gitRepository struct {
	t   *testing.T
	dir string
	http.Handler
}

func newGitRepository(t *testing.T) gitRepository {
	t.Helper()
	top := t.TempDir()
	testtool.Run(t, top, "git", "init", "--initial-branch=main", "team/repo")
	return gitRepository{t, filepath.Join(top, "team", "repo"), &cgi.Handler{
		Path: testtool.Must(exec.LookPath("git")), Args: []string{"http-backend"},
		Env: []string{"GIT_PROJECT_ROOT=" + top, "GIT_HTTP_EXPORT_ALL=1"},
	}}
}

func (g gitRepository) git(arguments ...string) string {
	identity := []string{"-c", "user.name=tests", "-c", "user.email=tests@example.test"}
	return strings.TrimSpace(string(testtool.Run(g.t, g.dir, "git", slices.Concat(identity, arguments)...)))
}

// commit sets the text of the file "version".
func (g gitRepository) commit(text string) string {
	write(g.t, filepath.Join(g.dir, "version"), text)
	g.git("add", "--all")
	g.git("commit", "--message", text)
	return g.git("rev-parse", "HEAD")
}
