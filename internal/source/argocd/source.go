package argocd

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/open-policy-agent/opa/v1/ast"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// appSource is one source of an Application. As a document, its fields count from the source.
type appSource struct {
	source.Document
	address
	tools
	field   engine.Path
	written json.RawMessage
}

type address struct {
	RepoURL        string `json:"repoURL"`
	TargetRevision string `json:"targetRevision"`
	Path           string `json:"path"`
	Chart          string `json:"chart"`
	Ref            string `json:"ref"`
}

type tools struct {
	Directory directoryOptions `json:"directory"`
	Kustomize kustomizeOptions `json:"kustomize"`
	Helm      helmOptions      `json:"helm"`
	Plugin    *struct{}        `json:"plugin"`
}

// isSet says whether a tool has an option. Without one, Argo CD goes by the files in the folder.
func isSet(options any) bool {
	for _, field := range reflect.ValueOf(options).Fields() {
		if kind := field.Kind(); !field.IsZero() && (kind != reflect.Slice && kind != reflect.Map || field.Len() > 0) {
			return true
		}
	}
	return false
}

func (a *application) addSource(written json.RawMessage, field ...any) error {
	if written == nil {
		return nil
	}
	added := &appSource{field: field}
	added.Locator = source.Under(a.Locator, field...)
	a.sources = append(a.sources, added)
	if err := json.Unmarshal(written, &added.address); err != nil {
		return err
	}
	return added.setTools(written)
}

func (s *appSource) setTools(written json.RawMessage) (err error) {
	s.written, s.tools = written, tools{}
	if err := json.Unmarshal(written, &s.tools); err != nil {
		return err
	}
	s.Value, err = ast.InterfaceToValue(written)
	return err
}

// override applies the files with which a folder changes the options of the Applications that deploy it.
func (a *application) override(from *appSource, folder source.Location) source.Output {
	var output source.Output
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + a.ID().Name + ".yaml"} {
		file := folder.Join(name)
		if !file.IsFile() {
			continue
		}
		output.Used = append(output.Used, file)
		if err := from.patch(file); err != nil {
			output.Add(a.failed(file.Line(0), fmt.Sprintf("%s cannot be applied: %s", name, mistyped(err)), "correct the file"))
		}
	}
	return output
}

func (s *appSource) patch(file source.Location) error {
	content, err := file.ReadFile()
	if err != nil {
		return err
	}
	changes, err := yaml.YAMLToJSON(content)
	if err != nil || string(changes) == "null" {
		return err
	}
	patched, err := jsonpatch.MergePatch(s.written, changes)
	if err != nil {
		return err
	}
	return s.setTools(patched)
}
