package kustomize

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// layer is one kustomization of a build.
type layer struct {
	types.Kustomization
	folder, file source.Location
	// written is the file's document, and original is what it said before Build.Edit.
	written   source.Document
	original  types.Kustomization
	overrides engine.Locator
	// plugins says that it gathers the settings of plugins, and not objects.
	plugins bool

	steps map[string][]*step
	// members are what it is made of, in kustomize's order.
	members []member
	// patching are the steps that have patches, in order.
	patching []*step
	// size counts its objects, and stops a little past maxObjects.
	size int
	// surveying is true until its entries are done, to catch a cycle.
	surveying bool
}

// member is an object, a base or a component.
type member struct {
	object *source.Document
	layer  *layer
}

// step is an entry of one of a kustomization's lists. A build that fails is run with fewer, to find the one to blame.
type step struct {
	layer *layer
	field string
	index int
	// order is its place among all the steps of the build.
	order int
	// dropped says that kustomize does not get it.
	dropped bool
	// file is the one that a resource names.
	file    source.Location
	patches []*patch
}

func (s *step) at(below ...any) engine.Source {
	return s.layer.at(append([]any{s.field, s.index}, below...)...)
}

// withSteps returns the kustomization with those of the build's first n steps that are not dropped.
func (l *layer) withSteps(n int) types.Kustomization {
	k := l.Kustomization
	if k.MetaData == nil {
		// Kustomize refuses one that is left with nothing in it.
		k.MetaData = &types.ObjectMeta{}
	}
	k.Resources = keep(k.Resources, l.steps["resources"], n)
	k.Components = keep(k.Components, l.steps["components"], n)
	k.Configurations = keep(k.Configurations, l.steps["configurations"], n)
	k.Crds = keep(k.Crds, l.steps["crds"], n)
	k.ConfigMapGenerator = keep(k.ConfigMapGenerator, l.steps["configMapGenerator"], n)
	k.SecretGenerator = keep(k.SecretGenerator, l.steps["secretGenerator"], n)
	k.Generators = keep(k.Generators, l.steps["generators"], n)
	k.Patches = keep(k.Patches, l.steps["patches"], n)
	k.Replicas = keep(k.Replicas, l.steps["replicas"], n)
	k.Replacements = keep(k.Replacements, l.steps["replacements"], n)
	k.Transformers = keep(k.Transformers, l.steps["transformers"], n)
	k.Validators = keep(k.Validators, l.steps["validators"], n)
	k.PatchesStrategicMerge = keep(k.PatchesStrategicMerge, l.steps["patchesStrategicMerge"], n) //nolint:staticcheck // Repositories still use it.
	k.PatchesJson6902 = keep(k.PatchesJson6902, l.steps["patchesJson6902"], n)                   //nolint:staticcheck // Likewise.
	k.Vars = keep(k.Vars, l.steps["vars"], n)                                                    //nolint:staticcheck // Likewise.
	return k
}

// patches returns those that kustomize gets.
func (l *layer) patches() (all []*patch) {
	for _, st := range l.patching {
		if !st.dropped {
			all = append(all, st.patches...)
		}
	}
	return all
}

func keep[T any](entries []T, steps []*step, n int) (kept []T) {
	for _, s := range steps {
		if s.order < n && !s.dropped {
			kept = append(kept, entries[s.index])
		}
	}
	return kept
}

// at locates a field, in the file or else in the overrides.
func (l *layer) at(steps ...any) engine.Source {
	if len(steps) > 1 {
		field, _ := steps[0].(string)
		index, _ := steps[1].(int)
		switch own := l.ownEntries(field); {
		case index >= own && l.overrides != nil:
			return l.overrides.Locate(slices.Concat(engine.Path{field, index - own}, steps[2:]))
		case field == "resources" && index >= len(l.original.Resources) && index < own:
			return l.written.At("bases", index-len(l.original.Resources))
		}
	}
	switch {
	case l.written.Locator != nil:
		return l.written.At(steps...)
	case l.overrides != nil:
		return l.overrides.Locate(steps)
	}
	return l.file.Line(1)
}

func (l *layer) ownEntries(field string) int {
	count := len(items(parse.Field(l.written.Value, field)))
	if field == "resources" {
		count += len(items(parse.Field(l.written.Value, "bases")))
	}
	return count
}

var (
	errNoKustomization = errors.New("unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization'")
	errManyFiles       = errors.New("found multiple kustomization files")
)

// kustomizationIn returns a folder's one kustomization file, and its content.
func (s *survey) kustomizationIn(folder source.Location) (file source.Location, content []byte, err error) {
	err = errNoKustomization
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		text, unread := s.read(folder.Join(name))
		if unread != nil {
			continue
		}
		if err == nil {
			return file, nil, errManyFiles
		}
		file, content, err = folder.Join(name), text, nil
	}
	return file, content, err
}

// load reads a layer's file as kustomize does, and reports it if kustomize would refuse.
func (s *survey) load(l *layer, content []byte) bool {
	loaded := l.file.Load(s.ctx)
	if len(loaded.Documents) > 0 {
		l.written = loaded.Documents[0]
		s.out.Notices = append(s.out.Notices, l.written.Notices...)
		s.inputs = append(s.inputs, l.written.Value)
	}
	encoded, err := s.builder.Cache.kustomizations.Get(string(content), func() ([]byte, error) {
		var read types.Kustomization
		if err := read.Unmarshal(content); err != nil {
			return nil, err
		}
		// Encoding what was read would lose `resources: []`, without which kustomize takes the file for empty.
		return yaml.YAMLToJSON(content)
	})
	if err == nil {
		if err = errors.Join(json.Unmarshal(encoded, &l.Kustomization), json.Unmarshal(encoded, &l.original)); err == nil {
			return true
		}
	}
	at := l.at(fieldIn(err)...)
	if len(loaded.Failures) > 0 {
		at = loaded.Failures[0].At
	}
	s.fail(at, "syntax", s.reason(err), "correct the kustomization")
	return false
}

var fieldInError = regexp.MustCompile(`unknown field "(\w+)"|struct field \w+\.(\w+)`)

// fieldIn returns the path of the field that a decoder's error names, to point at its line.
func fieldIn(err error) engine.Path {
	if match := fieldInError.FindStringSubmatch(err.Error()); match != nil {
		return engine.Path{match[1] + match[2]}
	}
	return nil
}

// check completes a layer as kustomize does, and reports it if kustomize would refuse.
func (s *survey) check(l *layer) bool {
	l.FixKustomization()
	problems := l.EnforceFields()
	// Flux builds an empty one, and so must any caller that writes its own.
	if err := l.CheckEmpty(); err != nil && (l != s.top || s.build.Edit == nil && len(s.build.Documents) == 0) {
		problems = append(problems, err.Error())
	}
	if len(problems) > 0 {
		s.fail(l.at("kind"), "kind", strings.Join(problems, "; "), "correct the kustomization")
	}
	return len(problems) == 0
}
