package fleet

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/statute/statute/internal/source"
)

func repositoryOf(files map[string]string) *source.Repository {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return source.NewRepository(tree, ".")
}

func TestPathsLeadToBundles(t *testing.T) {
	repository := repositoryOf(map[string]string{
		"apps/web/fleet.yaml": "", "apps/web/jobs/fleet.yml": "", "apps/db/db.yaml": "", "base/dns/fleet.yaml": "", "base/README.md": "",
	})
	for paths, want := range map[string]string{
		"":              "shop shop-apps-web shop-apps-web-jobs shop-base-dns",
		"apps":          "shop-apps shop-apps-web shop-apps-web-jobs",
		"/apps/*":       "shop-apps-db shop-apps-web shop-apps-web-jobs",
		"base base/dns": "shop-base-dns",
		"aps ./base/":   "shop-base-dns lacks:aps near:apps",
	} {
		sites, absent := (&gitRepo{name: "shop", Paths: strings.Fields(paths)}).sites(repository.At("."))
		var got []string
		for _, s := range sites {
			got = append(got, s.name)
		}
		for _, m := range absent {
			got = append(got, "lacks:"+m.Name, "near:"+m.Near)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("paths %q: got %v, want %s", paths, got, want)
		}
	}
}

// The digests are those of md5sum.
func TestBundleName(t *testing.T) {
	for folder, want := range map[string]string{
		"apps/web":              "shop-apps-web",
		"My_App":                "shop-my-app-f46b046a",
		strings.Repeat("a", 60): "shop-" + strings.Repeat("a", 42) + "-f0a73",
	} {
		if got := bundleName("shop", folder); got != want {
			t.Errorf("%s: got %s, want %s", folder, got, want)
		}
	}
}

func TestHiddenAndIgnoredFilesStayOut(t *testing.T) {
	repository := repositoryOf(map[string]string{
		".fleetignore": "# drafts\r\n*.draft.yaml  \r\ndocs/*\r\n", ".env": "", ".hidden/a.yaml": "", "a.yaml": "", "a.draft.yaml": "",
		"docs/a.yaml": "", "sub/.fleetignore": "a.yaml", "sub/a.yaml": "", "sub/b.yaml": "", "sub/b.draft.yaml": "",
	})
	if got := slices.Sorted(maps.Keys(bundleFiles(repository.At(".")))); !slices.Equal(got, []string{"a.yaml", "sub/b.yaml"}) {
		t.Errorf("got %v", got)
	}
}
