package fetch_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/test/testregistry"
	"github.com/statute/statute/test/testtool"
)

func expect(t *testing.T, what, got, ending string) {
	t.Helper()
	if !strings.HasSuffix(got, ending) {
		t.Errorf("%s: got %q, want one that ends with %q", what, got, ending)
	}
}

func TestVersionsAndRanges(t *testing.T) {
	cache, registry := newHome(t), testregistry.Start(t)
	versions := []string{"1.2.0", "1.10.0", "1.11.0+build", "2.0.0", "3.0.0-rc.1"}
	for _, version := range versions {
		registry.Push(t, "charts/shop:"+strings.ReplaceAll(version, "+", "_"), chart(t, version))
	}
	for _, repository := range []string{serve(t, charts(t, versions...).ServeHTTP).URL + "/", "oci://" + registry.Open + "/charts"} {
		for wanted, want := range map[string]string{
			"1.2.0": "1.2.0", "~1.10": "1.10.0", "1.x": "1.11.0+build", "": "2.0.0", ">=3.0.0-0": "3.0.0-rc.1", "4.x": "it has no version 4.x",
		} {
			expect(t, repository+" "+wanted, versionOf(t, online(cache), repository, wanted), want)
		}
	}
	digest := registry.Push(t, "charts/shop:edge", chart(t, "9.0.0"))
	expect(t, "a tag", versionOf(t, online(cache), "oci://"+registry.Open+"/charts", "edge"), "9.0.0")
	expect(t, "a digest", versionOf(t, online(cache), "oci://"+registry.Open+"/charts", digest), "9.0.0")
}

func TestNoRequestIsMadeUnlessAllowed(t *testing.T) {
	cache, s := newHome(t), serve(t, charts(t, "1.0.0").ServeHTTP)
	oci := strings.Replace(s.URL, "http:", "oci:", 1)
	for _, f := range []*fetch.Fetcher{nil, offline(cache)} {
		_, chartErr := f.Chart(t.Context(), s.URL, "shop", "1.0.0")
		_, ociErr := f.Chart(t.Context(), oci, "shop", "1.x")
		_, fileErr := f.File(t.Context(), s.URL+"/index.yaml")
		_, gitErr := f.Git(t.Context(), s.URL+"/team/repo", fetch.Ref{})
		_, artifactErr := f.Artifact(t.Context(), oci+"/shop", fetch.Ref{})
		for i, err := range []error{chartErr, ociErr, fileErr, gitErr, artifactErr} {
			if !errors.Is(err, fetch.ErrNotFetched) {
				t.Errorf("call %d: got %v", i, err)
			}
		}
	}
	if _, err := os.Stat(cache); s.requests.Load() != 0 || err == nil {
		t.Errorf("made %d requests, or the cache (%v)", s.requests.Load(), err)
	}
}

func TestLaterRunsUseTheCache(t *testing.T) {
	var listed atomic.Pointer[http.ServeMux]
	listed.Store(charts(t, "1.0.0"))
	cache, s := newHome(t), serve(t, func(w http.ResponseWriter, r *http.Request) { listed.Load().ServeHTTP(w, r) })
	first := online(cache)
	expect(t, "a version", versionOf(t, first, s.URL, "1.0.0"), "1.0.0")
	expect(t, "a range", versionOf(t, first, s.URL, "1.x"), "1.0.0")
	if _, err := first.File(t.Context(), s.URL+"/absent.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a 404 gives %v", err)
	}

	listed.Store(charts(t, "1.0.0", "1.1.0"))
	expect(t, "a version, with --fetch", versionOf(t, online(cache), s.URL, "1.0.0"), "1.0.0")
	expect(t, "a range, without it", versionOf(t, offline(cache), s.URL, "1.x"), "1.0.0")
	if _, err := offline(cache).File(t.Context(), s.URL+"/absent.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a cached 404 gives %v", err)
	}
	if s.requests.Load() != 3 {
		t.Errorf("made %d requests, want one each for the index, the archive and the file", s.requests.Load())
	}
	expect(t, "a range, with --fetch", versionOf(t, online(cache), s.URL, "1.x"), "1.1.0")
	s.Close()
	expect(t, "a range, with the server down", versionOf(t, online(cache), s.URL, "1.x"), "1.1.0")
}

// elsewhere serves what a redirect leads to, and fails the test if it is sent a login.
func elsewhere(t *testing.T, next http.Handler) *server {
	t.Helper()
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Errorf("a login was sent to another host, for %s", r.URL)
		}
		next.ServeHTTP(w, r)
	})
}

// redirecting asks for a login, and sends downloads to another host.
func redirecting(t *testing.T, content http.Handler, download string) (front, other *server) {
	t.Helper()
	other = elsewhere(t, content)
	return serve(t, needingLogin(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, download) {
			http.Redirect(w, r, other.URL+r.URL.Path, http.StatusFound)
		} else {
			content.ServeHTTP(w, r)
		}
	}))), other
}

func TestHelmLoginGoesToItsOwnHostOnly(t *testing.T) {
	cache := newHome(t)
	front, other := redirecting(t, charts(t, "1.0.0"), ".tgz")
	expect(t, "no login", versionOf(t, online(cache), front.URL, ""), "401 Unauthorized; log in with `helm repo add --username`")
	if got := versionOf(t, online(cache), strings.Replace(front.URL, "//", "//reader:guess@", 1), ""); strings.Contains(got, "guess") {
		t.Errorf("a password is shown: %s", got)
	}
	write(t, filepath.Join(os.Getenv("HELM_CONFIG_HOME"), "repositories.yaml"),
		fmt.Sprintf("repositories: [{name: mine, url: %q, username: reader, password: for-tests, pass_credentials_all: true}]", front.URL))
	expect(t, "a login", versionOf(t, online(cache), "@mine", ""), "1.0.0")
	if other.requests.Load() != 1 {
		t.Errorf("the other host got %d requests", other.requests.Load())
	}
}

func TestRegistryLoginGoesToItsOwnHostOnly(t *testing.T) {
	for variable, name := range map[string]string{"HELM_CONFIG_HOME": "registry/config.json", "DOCKER_CONFIG": "config.json"} {
		t.Run(variable, func(t *testing.T) {
			cache, registry := newHome(t), testregistry.Start(t)
			registry.Push(t, "shop:1.0.0", chart(t, "1.0.0"))
			front, other := redirecting(t, httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: registry.Open}), "/blobs/")
			host := front.Listener.Addr().String()
			expect(t, "no login", versionOf(t, online(cache), "oci://"+host, "1.0.0"), "basic credential not found")
			write(t, filepath.Join(os.Getenv(variable), name),
				fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`, host, base64.StdEncoding.EncodeToString([]byte("reader:for-tests"))))
			expect(t, "a login", versionOf(t, online(cache), "oci://"+host, "1.0.0"), "1.0.0")
			if other.requests.Load() != 1 {
				t.Errorf("the other host got %d requests", other.requests.Load())
			}
		})
	}
}

func filesIn(dir string) (names []string) {
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func TestBadReplyIsRefusedAndNotKept(t *testing.T) {
	good := chart(t, "1.0.0")
	send := func(content []byte, length int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(length))
			_, _ = w.Write(content)
		}
	}
	climbing := pack(t, "shop/Chart.yaml", chartYAML("1.0.0"), "shop/../../stray", "x")
	for want, reply := range map[string]http.HandlerFunc{
		"the reply was cut short":                       send(good[:40], len(good)),
		"it is not a chart's archive: unexpected EOF":   send(good[:40], 40),
		"chart illegally references parent directory":   send(climbing, len(climbing)),
		"it is larger than 256 MiB, which is the limit": send(nil, 1<<40),
		"it redirects more than 10 times":               func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) },
		"the server answered 500 Internal Server Error": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
	} {
		cache := newHome(t)
		_, err := online(cache).Chart(t.Context(), serve(t, reply).URL+"/shop.tgz", "", "")
		expect(t, "the error", fmt.Sprint(err), want)
		if left := filesIn(filepath.Dir(cache)); left != nil {
			t.Errorf("%s: left %v", want, left)
		}
	}

	swapped := http.NewServeMux()
	swapped.Handle("/", charts(t, "1.0.0"))
	other := chart(t, "6.6.6")
	swapped.Handle("/shop-1.0.0.tgz", send(other, len(other)))
	expect(t, "another archive", versionOf(t, online(newHome(t)), serve(t, swapped.ServeHTTP).URL, ""), "the digest that index.yaml gives")
}

func TestSlowServerIsGivenUp(t *testing.T) {
	cache := newHome(t)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	f := fetch.New(fetch.Options{Network: true, CacheDir: cache, Timeout: 50 * time.Millisecond})
	expect(t, "a chart", versionOf(t, f, s.URL, ""), "it took more than 50ms, which is the limit")
	_, err := f.Git(t.Context(), s.URL+"/team/repo", fetch.Ref{})
	expect(t, "Git", fmt.Sprint(err), "it took more than 50ms, which is the limit")
	s.CloseClientConnections()
}

func TestInterruptLeavesTheCacheWhole(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	cache, content := newHome(t), charts(t, "1.0.0")
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".tgz") && ctx.Err() == nil {
			interrupt()
			<-r.Context().Done()
		}
		content.ServeHTTP(w, r)
	})
	if _, err := online(cache).Chart(ctx, s.URL, "shop", "1.0.0"); !errors.Is(err, context.Canceled) || filesIn(cache) != nil {
		t.Errorf("got %v, and left %v", err, filesIn(cache))
	}
	expect(t, "the next run", versionOf(t, online(cache), s.URL, "1.0.0"), "1.0.0")
}

func TestRunsAtOnceShareACache(t *testing.T) {
	const runs = 4
	var arrived, finished sync.WaitGroup
	arrived.Add(runs)
	cache, content := newHome(t), charts(t, "1.0.0")
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".tgz") {
			arrived.Done()
			arrived.Wait()
		}
		content.ServeHTTP(w, r)
	})
	for range runs {
		finished.Go(func() { expect(t, "a run", versionOf(t, online(cache), s.URL, "1.0.0"), "1.0.0") })
	}
	finished.Wait()
	if left := filesIn(cache); len(left) != 2 {
		t.Errorf("left %v, want the archive and its pointer", left)
	}
}

func TestArtifactIsUnpackedOnlyInsideTheCache(t *testing.T) {
	cache, registry := newHome(t), testregistry.Start(t)
	outside := filepath.Join(filepath.Dir(cache), "outside")
	write(t, filepath.Join(outside, "private"), "x")
	registry.Push(t, "apps:good", pack(t, "web/a.yaml", "a", "same", "->web/a.yaml", "stray", "->"+outside))
	registry.Push(t, "apps:dots", pack(t, "../../../../../outside/new", "x"))
	registry.Push(t, "apps:link", pack(t, "door", "->"+outside, "door/new", "x"))

	repository := testtool.Must(online(cache).Resolve(t.Context(), "oci://"+registry.Open+"/apps", "good"))
	if !repository.Remote || !repository.At("same").IsFile() || repository.At("stray/private").IsFile() {
		t.Errorf("got %v", filesIn(cache))
	}
	for _, tag := range []string{"dots", "link"} {
		if _, err := online(cache).Resolve(t.Context(), "oci://"+registry.Open+"/apps", tag); err == nil || len(filesIn(outside)) != 1 {
			t.Errorf("%s: got %v, with %v outside", tag, err, filesIn(outside))
		}
	}
}

func textAt(t *testing.T, f *fetch.Fetcher, url, revision string) string {
	t.Helper()
	repository, err := f.Resolve(t.Context(), url, revision)
	if err != nil {
		return err.Error()
	}
	return string(testtool.Must(repository.At("version").ReadFile()))
}

func TestGitRevisions(t *testing.T) {
	cache, repository := newHome(t), newGitRepository(t)
	write(t, filepath.Join(repository.dir, ".gitattributes"), "version export-ignore\n")
	first := repository.commit("first")
	repository.git("tag", "--annotate", "--message", "a release", "v1.0.0")
	repository.commit("second")
	repository.git("tag", "v1.1.0")
	repository.git("branch", "stable")
	repository.commit("third")
	s := serve(t, repository.ServeHTTP)
	url := s.URL + "/team/repo"
	for revision, want := range map[string]string{
		"": "third", "HEAD": "third", "stable": "second", "refs/heads/stable": "second", "v1.0.0": "first", "semver:1.x": "second",
		first: "first", first[:8]: "first", "nope": "it has no branch or tag nope", "--help": "it has no branch or tag --help",
	} {
		expect(t, revision, textAt(t, online(cache), url, revision), want)
	}
	repository.commit("fourth")
	expect(t, "a branch that moved", textAt(t, online(cache), url, ""), "fourth")
	s.Close()
	expect(t, "from the cache", textAt(t, offline(cache), url, "stable"), "second")
	expect(t, "not in the cache", textAt(t, offline(cache), url, "v1.1.0"), source.ErrElsewhere.Error())
	expect(t, "a folder that a manifest names", textAt(t, online(cache), "file://"+repository.dir, ""), "transport 'file' not allowed")
}

func TestGitUsesTheUsersLogin(t *testing.T) {
	cache, repository := newHome(t), newGitRepository(t)
	repository.commit("first")
	s := serve(t, needingLogin(repository))
	expect(t, "no login", textAt(t, online(cache), s.URL+"/team/repo", ""), "terminal prompts disabled")
	logins := filepath.Join(t.TempDir(), "logins")
	write(t, logins, strings.Replace(s.URL, "//", "//reader:for-tests@", 1)+"\n")
	repository.git("config", "--global", "credential.helper", "store --file="+logins)
	expect(t, "a login", textAt(t, online(cache), s.URL+"/team/repo", ""), "first")
}

func TestReplacements(t *testing.T) {
	cache, checkout := newHome(t), t.TempDir()
	write(t, filepath.Join(checkout, "charts/apps/store/Chart.yaml"), chartYAML("7.0.0"))
	write(t, filepath.Join(checkout, "version"), "checkout")
	mirror := serve(t, charts(t, "1.0.0").ServeHTTP)
	replacements := map[string]string{
		"https://charts.example.test/":          checkout,
		"oci://registry.example.test/team/shop": filepath.Join(checkout, "charts/apps/store"),
		"https://git.example.test/Team/repo":    checkout,
		"https://charts.example.test/mirrored":  mirror.URL,
	}
	f := fetch.New(fetch.Options{CacheDir: cache, Replacements: replacements})
	expect(t, "a repository's checkout", versionOf(t, f, "https://charts.example.test", "1.0.0"), "7.0.0")
	expect(t, "a chart's folder", versionOf(t, f, "oci://registry.example.test/team", "1.0.0"), "7.0.0")
	expect(t, "Git by another scheme", textAt(t, f, "git@git.example.test:team/repo.git", "v1"), "checkout")
	expect(t, "another repository", textAt(t, f, "https://git.example.test/team/repo-two", ""), source.ErrElsewhere.Error())
	expect(t, "a file", string(testtool.Must(f.File(t.Context(), "https://charts.example.test/version"))), "checkout")
	_, err := f.File(t.Context(), "https://charts.example.test/../private")
	expect(t, "a file above it", fmt.Sprint(err), "it leads out of "+checkout)
	expect(t, "a mirror without --fetch", versionOf(t, f, "https://charts.example.test/mirrored", ""), fetch.ErrNotFetched.Error())

	original := serve(t, charts(t, "2.0.0").ServeHTTP)
	f = fetch.New(fetch.Options{Network: true, CacheDir: cache, Replacements: map[string]string{original.URL: mirror.URL}})
	expect(t, "a mirror", versionOf(t, f, original.URL, ""), "1.0.0")
}

func TestParseBase(t *testing.T) {
	for resource, want := range map[string]string{
		"https://example.test/a/b/c//deploy/base?ref=v1": "https://example.test/a/b/c v1 deploy/base true",
		"github.com/team/repo/deploy?version=main":       "https://github.com/team/repo main deploy true",
		"git@example.test:team/repo.git/deploy":          "git@example.test:team/repo.git  deploy true",
		"ssh://git@example.test/team/repo":               "ssh://git@example.test/team/repo  . true",
		"https://example.test/org/project/_git/repo/a":   "https://example.test/org/project/_git/repo  a true",
		"../base": "   false",
	} {
		repository, ref, dir, ok := fetch.ParseBase(resource)
		if got := fmt.Sprintf("%s %s %s %t", repository, ref, dir, ok); got != want {
			t.Errorf("%s: got %q, want %q", resource, got, want)
		}
	}
}
