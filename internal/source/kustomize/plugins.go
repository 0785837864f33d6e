package kustomize

import (
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/internal/source"
)

// plugin surveys an entry of generators, transformers or validators.
func (s *survey) plugin(st *step, entry *string) {
	if isInline(*entry) {
		s.plugins(st, []byte(*entry), s.inline(*entry, st.at()))
		return
	}
	at, ok := s.locate(st, entry)
	switch {
	case !ok:
	case at.IsFolder():
		s.baseAt(st, entry, at, "")
	default:
		if content, ok := s.stage(st, *entry, at); ok {
			s.plugins(st, content, s.documents(at, content))
		}
	}
}

// builtin has the fields by which any built-in plugin may name a file.
type builtin struct {
	types.TypeMeta
	types.KvPairSources
	Path           string                   `json:"path"`
	Paths          []string                 `json:"paths"`
	TargetFilePath string                   `json:"targetFilePath"`
	Replacements   []types.ReplacementField `json:"replacements"`
	Target         *types.Selector          `json:"target"`
	Patch          string                   `json:"patch"`
}

func (b *builtin) files() []string {
	files := slices.Concat(b.Paths, b.EnvSources, []string{b.Path, b.TargetFilePath, b.EnvSource})
	for _, entry := range b.FileSources {
		files = append(files, entry[strings.Index(entry, "=")+1:])
	}
	for _, replacement := range b.Replacements {
		files = append(files, replacement.Path)
	}
	return slices.DeleteFunc(files, func(file string) bool { return file == "" || isInline(file) })
}

// plugins stages the files of built-in plugins, and drops a step that has any other plugin.
// It reads their settings as kustomize does, so that no address gets past it.
func (s *survey) plugins(st *step, content []byte, documents []source.Document) {
	// A plugin's paths count from the kustomization that runs it.
	user := st
	for i := len(s.steps) - 1; user.layer.plugins; i-- {
		user = s.steps[i]
	}
	unlock := lockSchema(false)
	resources, err := provider.NewDefaultDepProvider().GetResourceFactory().SliceFromBytes(content)
	unlock()
	if err != nil {
		return // Kustomize says why.
	}
	for i, resource := range resources {
		var config builtin
		text, err := resource.AsYAML()
		if err == nil {
			err = yaml.Unmarshal(text, &config)
		}
		switch {
		case err != nil || config.APIVersion != "builtin" || config.Kind == "HelmChartInflationGenerator":
			s.dropPlugin(user, "Statute runs no plugin")
			return
		case slices.ContainsFunc(config.files(), remote.MatchString):
			s.dropPlugin(user, "it names a remote file")
			return
		}
		for _, file := range config.files() {
			if strings.HasPrefix(config.Kind, "Patch") {
				s.patchFile(user, config.Target, &file)
			} else {
				s.file(user, &file)
			}
		}
		if config.Patch != "" && i < len(documents) {
			s.addPatches(user, config.Target, s.inline(config.Patch, documents[i].At("patch")))
		}
	}
}

// checkOnlyGathers drops a kustomization of plugins that changes them, as it could give one an address.
func (s *survey) checkOnlyGathers(st *step, l *layer) {
	gathers := types.Kustomization{TypeMeta: l.TypeMeta, MetaData: l.MetaData, Resources: l.Resources}
	if !reflect.DeepEqual(l.Kustomization, gathers) {
		s.dropPlugin(st, "a kustomization changes the plugin's settings")
	}
}

func (s *survey) dropPlugin(st *step, cause string) {
	if st.dropped = true; st.field != "validators" {
		s.drop(st, "an entry of "+st.field+" in "+st.layer.file.Name(), cause, "--enable-alpha-plugins --enable-exec ")
	}
}
