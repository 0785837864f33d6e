package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/statute/statute/internal/ownfile"
	"github.com/statute/statute/internal/source/plan"
	"github.com/statute/statute/internal/suggest"
)

// FailOn lists the values of failOn and --fail-on, the default first.
var FailOn = []string{"error", "warning", "info", "never"}

type environment struct {
	Name          string            `json:"name"`
	Paths         []string          `json:"paths"`
	Inventory     []string          `json:"inventory"`
	Variables     map[string]string `json:"variables"`
	ClusterLabels map[string]string `json:"clusterLabels"`
}

// Policies returns the policy sources that a file names. They are needed to build the engine that Load checks the rest against.
func Policies(path string) ([]string, error) {
	var content content
	if _, err := ownfile.Read(path, 1, &content); err != nil {
		return nil, err
	}
	return beside(path, content.Policies), nil
}

// beside makes a file's paths ones that the working directory can open.
func beside(file string, paths []string) []string {
	paths = slices.Clone(paths)
	for i, path := range paths {
		if !filepath.IsAbs(path) && !strings.Contains(path, "://") {
			paths[i] = filepath.Join(filepath.Dir(file), path)
		}
	}
	return paths
}

var environmentName = regexp.MustCompile(`^[\w][\w.-]*$`)

// setJob takes what makes a bare `statute eval` a whole job.
func (c *Config) setJob(given *content, file *ownfile.File) error {
	var faults []error
	c.Inventory, c.Policies, c.FailOn = beside(c.File, given.Inventory), beside(c.File, given.Policies), given.FailOn
	c.Schemas = beside(c.File, given.Schemas)
	if c.FailOn != "" {
		faults = append(faults, file.At(suggest.Check("severity", c.FailOn, FailOn), "failOn"))
	}
	for i, e := range given.Environments {
		var fault error
		switch {
		case !environmentName.MatchString(e.Name):
			fault = errors.New("an environment needs a name of letters, digits, dots and dashes")
		case slices.ContainsFunc(c.Environments, func(other plan.Declared) bool { return other.Name == e.Name }):
			fault = fmt.Errorf("there are two environments named %s", e.Name)
		case len(e.Paths) == 0:
			fault = fmt.Errorf("environment %s needs paths", e.Name)
		}
		faults = append(faults, file.At(fault, "environments", i))
		c.Environments = append(c.Environments, plan.Declared{
			Name: e.Name, Paths: beside(c.File, e.Paths), Inventory: beside(c.File, e.Inventory), Variables: e.Variables, ClusterLabels: e.ClusterLabels,
		})
	}
	return errors.Join(faults...)
}

// IsWhole says whether some paths are just the folder that the file is in.
func (c *Config) IsWhole(paths []string) bool {
	return c.File != "" && len(paths) == 1 && c.absolute(paths[0]) == filepath.Dir(c.absolute(c.File))
}
