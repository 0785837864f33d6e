package config

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/statute/statute/internal/ownfile"
	"github.com/statute/statute/internal/source/fetch"
)

// Rendering says where remote sources come from, and which Kubernetes to render for.
type Rendering struct {
	Fetch bool
	// CacheDir, and the folders in Sources, are paths that the working directory can open.
	CacheDir    string
	Sources     map[string]string
	KubeVersion string
}

func (c *Config) setRendering(given Rendering, file *ownfile.File) error {
	beside := func(name string) string {
		if name == "" || filepath.IsAbs(name) || fetch.IsURL(name) {
			return name
		}
		return filepath.Join(filepath.Dir(c.File), name)
	}
	given.CacheDir = beside(given.CacheDir)
	given.KubeVersion = file.Written("kubeVersion") // As a number, 1.30 would be 1.3.
	faults := []error{file.At(CheckKubeVersion(given.KubeVersion), "kubeVersion")}
	for _, url := range slices.Sorted(maps.Keys(given.Sources)) {
		given.Sources[url] = beside(given.Sources[url])
		faults = append(faults, file.At(fetch.CheckReplacement(url, given.Sources[url]), "sources", url))
	}
	c.Rendering = given
	return errors.Join(faults...)
}

var kubeVersion = regexp.MustCompile(`^v?1\.(0|[1-9]\d{0,2})(\.\d{1,4}([-+][\w.+-]+)?)?$`)

// CheckKubeVersion accepts the empty string, which stands for none.
func CheckKubeVersion(version string) error {
	if version != "" && !kubeVersion.MatchString(version) {
		return fmt.Errorf("%q is not a Kubernetes version; write one such as 1.34", version)
	}
	return nil
}
