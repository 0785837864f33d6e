package fetch

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxSearchDepth is how far below a folder charts are looked for.
const maxSearchDepth = 4

// Found is a chart in a tree of files.
type Found struct {
	Name    string `yaml:"name"`
	Version string `yaml:"version"`
	// Path is that of its folder or archive.
	Path string `yaml:"-"`
}

var archiveName = regexp.MustCompile(`^(.+?)-(v?\d+\.\d+\.\d+.*)\.tgz$`)

// ChartsIn lists the charts in and below a folder, but not their subcharts.
func ChartsIn(fsys fs.FS, dir string) []Found { return chartsIn(fsys, dir, maxSearchDepth) }

func chartsIn(fsys fs.FS, dir string, depth int) (charts []Found) {
	if content, err := fs.ReadFile(fsys, path.Join(dir, "Chart.yaml")); err == nil {
		found := Found{Path: dir}
		_ = yaml.Unmarshal(content, &found) // A broken one has no name to be found by.
		return []Found{found}
	}
	entries, _ := fs.ReadDir(fsys, dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if parts := archiveName.FindStringSubmatch(entry.Name()); parts != nil {
			charts = append(charts, Found{parts[1], parts[2], name})
		} else if entry.IsDir() && depth > 0 && !strings.HasPrefix(entry.Name(), ".") {
			charts = append(charts, chartsIn(fsys, name, depth-1)...)
		}
	}
	return charts
}

// chartBelow finds a chart in a replacement: at the path that its URL leads to,
// or else by name, in the version that is wanted if there are several.
func chartBelow(top, direct, name, wanted string) (string, error) {
	if isFile(direct) || isFile(filepath.Join(direct, "Chart.yaml")) {
		return direct, nil
	}
	paths := map[string]string{}
	for _, found := range slices.Backward(ChartsIn(os.DirFS(top), ".")) {
		if found.Name == name {
			paths[found.Version] = found.Path
		}
	}
	if len(paths) == 0 {
		return "", fmt.Errorf("its replacement %s holds no chart named %s", top, name)
	}
	versions := slices.Sorted(maps.Keys(paths))
	version, err := newest(versions, wanted)
	if err != nil {
		if version, err = newest(versions, ">=0.0.0-0"); err != nil {
			version = versions[0]
		}
	}
	return filepath.Abs(filepath.Join(top, paths[version]))
}
