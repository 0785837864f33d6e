// Package config reads statute.yaml, and parameters given as flags.
package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/ownfile"
	"github.com/statute/statute/internal/plainfile"
	"github.com/statute/statute/internal/policy"
	"github.com/statute/statute/internal/source/plan"
	"github.com/statute/statute/internal/suggest"
)

// Name is the file that Find looks for.
const Name = "statute.yaml"

// Config is a checked statute.yaml. The zero value stands for no file.
type Config struct {
	File string
	// Settings holds what the file says; flags are laid over it.
	Settings engine.Settings
	// Baseline is a path that the working directory can open.
	Baseline  string
	Rendering Rendering
	// The paths in Environments and Inventory are as Baseline is.
	Environments []plan.Declared
	Inventory    []string
	// Schemas are paths as those are, or URLs.
	Schemas []string
	// FailOn is empty if the file does not say.
	FailOn string

	// Policies are the sources that it adds to --policy.
	Policies []string

	ignore  []string
	workdir string
}

// Find returns the statute.yaml of the folder to be evaluated, if just one is named,
// else the nearest one from the working directory up to its repository's root.
func Find(paths []string) string {
	if len(paths) == 1 && exists(filepath.Join(paths[0], Name)) {
		return filepath.Join(paths[0], Name)
	}
	if exists(Name) {
		return Name
	}
	nearest := ""
	for folder := "."; !isFilesystemRoot(folder); folder = filepath.Join(folder, "..") {
		if file := filepath.Join(folder, Name); nearest == "" && exists(file) {
			nearest = file
		}
		if exists(filepath.Join(folder, ".git")) {
			return nearest
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFilesystemRoot(folder string) bool {
	absolute, err := filepath.Abs(folder)
	return err != nil || filepath.Dir(absolute) == absolute
}

// content is what a file may hold.
type content struct {
	Parameters   map[string]map[string]any `json:"parameters"`
	Packs        []string                  `json:"packs"`
	Severities   map[string]any            `json:"severities"`
	Ignore       []string                  `json:"ignore"`
	Baseline     string                    `json:"baseline"`
	Complete     bool                      `json:"complete"`
	Namespace    string                    `json:"namespace"`
	Now          string                    `json:"now"`
	Fetch        bool                      `json:"fetch"`
	CacheDir     string                    `json:"cacheDir"`
	Sources      map[string]string         `json:"sources"`
	KubeVersion  any                       `json:"kubeVersion"`
	Environments []environment             `json:"environments"`
	Policies     []string                  `json:"policies"`
	Inventory    []string                  `json:"inventory"`
	Schemas      []string                  `json:"schemas"`
	FailOn       string                    `json:"failOn"`
}

// Load reads a file and checks every name in it against the engine.
func Load(path string, eng *engine.Engine) (*Config, error) {
	text, err := plainfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, eng)
}

// Parse is Load for a text that is, or was, in the file.
func Parse(path string, text []byte, eng *engine.Engine) (*Config, error) {
	var content content
	file, err := ownfile.Parse(path, text, 1, &content)
	if err != nil {
		return nil, err
	}
	c := &Config{
		File:     path,
		Settings: engine.Settings{Complete: content.Complete, Namespace: content.Namespace, Packs: content.Packs},
		Baseline: content.Baseline,
		ignore:   content.Ignore,
	}
	if c.workdir, err = os.Getwd(); err != nil {
		return nil, err
	}
	if c.Baseline != "" && !filepath.IsAbs(c.Baseline) {
		c.Baseline = filepath.Join(filepath.Dir(path), c.Baseline)
	}
	return c, errors.Join(
		c.setParameters(content.Parameters, file, eng),
		c.checkPacks(file, eng),
		c.setSeverities(content.Severities, file, eng),
		c.checkPatterns(file),
		c.setJob(&content, file),
		c.setRendering(Rendering{Fetch: content.Fetch, CacheDir: content.CacheDir, Sources: content.Sources}, file),
		file.At(SetNow(&c.Settings, content.Now), "now"),
	)
}

func (c *Config) setParameters(packs map[string]map[string]any, file *ownfile.File, eng *engine.Engine) error {
	var faults []error
	c.Settings.Parameters = map[string]any{}
	for _, pack := range slices.Sorted(maps.Keys(packs)) {
		for _, key := range slices.Sorted(maps.Keys(packs[pack])) {
			name, value := pack+"."+key, packs[pack][key]
			if value == nil {
				continue
			}
			c.Settings.Parameters[name] = value
			faults = append(faults, file.At(eng.Check(engine.Settings{Parameters: map[string]any{name: value}}), "parameters", pack, key))
		}
	}
	return errors.Join(faults...)
}

func (c *Config) checkPacks(file *ownfile.File, eng *engine.Engine) error {
	var faults []error
	for i, pack := range c.Settings.Packs {
		faults = append(faults, file.At(suggest.Check("pack", pack, eng.Packs()), "packs", i))
	}
	return errors.Join(faults...)
}

func (c *Config) setSeverities(severities map[string]any, file *ownfile.File, eng *engine.Engine) error {
	if len(severities) == 0 {
		return nil
	}
	ids, err := policy.RuleIDs(eng)
	if err != nil {
		return err
	}
	words := []string{string(engine.Error), string(engine.Warning), string(engine.Info), string(engine.Ignore)}
	var faults []error
	c.Settings.Severities = map[string]engine.Severity{}
	for _, id := range slices.Sorted(maps.Keys(severities)) {
		word := fmt.Sprint(severities[id])
		if severities[id] == false {
			word = "off" // That is how YAML reads it without quotes.
		}
		c.Settings.Severities[id] = engine.Severity(word)
		faults = append(faults,
			file.At(suggest.Check("rule", id, ids), "severities", id),
			file.At(suggest.Check("severity", word, words), "severities", id))
	}
	return errors.Join(faults...)
}

func (c *Config) checkPatterns(file *ownfile.File) error {
	var faults []error
	for i, pattern := range c.ignore {
		if pattern == "" || pattern[0] == '!' || !doublestar.ValidatePattern(pattern) {
			faults = append(faults, file.At(fmt.Errorf("%q is no pattern; write one such as vendor or apps/**/test-*.yaml", pattern), "ignore", i))
		}
	}
	return errors.Join(faults...)
}
