package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

const overlaysFolder = "overlays/"

// rawFile is a file of a bundle that has neither a chart nor a kustomization, with the patches that overlays give it.
type rawFile struct {
	source.Location
	patches []source.Location
}

// raw deploys the bundle's files as they are, but for its overlays.
func (v *variant) raw(ctx context.Context) source.Output {
	files := map[string]rawFile{}
	for name, at := range v.bundle.files {
		files[name] = rawFile{Location: at}
	}
	var out source.Output
	for _, overlay := range v.YAML.Overlays {
		out.Failures = append(out.Failures, v.bundle.overlay(files, overlay)...)
	}
	for _, name := range manifestsAmong(slices.Sorted(maps.Keys(files))) {
		if file := files[name]; strings.HasPrefix(name, "templates/") && isTemplate(file.Location) {
			out.Unrendered = append(out.Unrendered, source.Unrendered{
				At: file.Line(1), Name: file.Name(), Cause: "it is a template, but its bundle has no Chart.yaml",
				Fix: "add a Chart.yaml to " + v.bundle.folder.Name(),
			})
		} else {
			out.Add(file.load(ctx))
		}
	}
	return out
}

// overlay lets each file of an overlay replace its namesake, or patch it if its name has _patch in it.
func (b *bundle) overlay(files map[string]rawFile, overlay string) (failures []source.Failure) {
	for _, name := range slices.Sorted(maps.Keys(b.files)) {
		relative, ok := strings.CutPrefix(name, overlaysFolder+overlay+"/")
		if !ok {
			continue
		}
		folder, base := path.Split(relative)
		patched := folder + strings.Replace(base, "_patch.", ".", 1)
		switch file, exists := files[patched]; {
		case patched == relative:
			files[relative] = rawFile{Location: b.files[name]}
		case exists:
			files[patched] = rawFile{file.Location, append(slices.Clip(file.patches), b.files[name])}
		default:
			failures = append(failures, source.Failure{
				At:      b.files[name].Line(1),
				Message: fmt.Sprintf("this file patches %s, which does not exist", b.folder.Join(patched).Name()),
				Fix:     "name it after the file that it patches, with _patch before the extension",
			})
		}
	}
	return failures
}

// manifestsAmong leaves out overlays, and the folders that are charts or bundles themselves.
func manifestsAmong(names []string) []string {
	others := []string{overlaysFolder}
	for _, name := range names {
		if folder, base := path.Split(name); folder != "" && (base == chartFile || slices.Contains(fleetYAMLNames, base)) {
			others = append(others, folder)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) || slices.Contains(fleetYAMLNames, name) ||
			slices.ContainsFunc(others, func(folder string) bool { return strings.HasPrefix(name, folder) })
	})
}

func isTemplate(file source.Location) bool {
	text, _ := file.ReadFile() // Loading it says why it cannot be read.
	return strings.Contains(string(text), "{{")
}

func (f rawFile) load(ctx context.Context) source.Output {
	out := f.Load(ctx)
	for _, patch := range f.patches {
		if len(out.Documents) == 0 {
			break
		}
		// Fleet reads only the first document of a file that it patches.
		patched, err := applyPatch(ctx, out.Documents[0], patch)
		if err != nil {
			out.Failures = append(out.Failures, source.Failure{
				At: patch.Line(1), Message: "this patch cannot be applied: " + err.Error(), Fix: "make it fit " + f.Name(),
			})
		}
		out.Documents = []source.Document{patched}
	}
	for _, document := range out.Documents {
		if strings.HasPrefix(document.Kind(), "kustomize.config.k8s.io/") {
			out.Failures = append(out.Failures, source.Failure{
				At:      document.At("kind"),
				Message: "Fleet does not run kustomize for this bundle, so it applies this file as an object, which the cluster refuses",
				Fix:     "name the file kustomization.yaml, and set kustomize.dir in fleet.yaml to its folder",
			})
		}
	}
	return out
}

func applyPatch(ctx context.Context, original source.Document, file source.Location) (source.Document, error) {
	parsed, err := file.Parse(ctx)
	if err != nil || len(parsed.Documents) == 0 {
		return original, err
	}
	text, err := file.ReadFile()
	if err != nil {
		return original, err
	}
	patch, patchErr := yaml.YAMLToJSON(text)
	before, beforeErr := source.JSON(original.Value)
	if err := errors.Join(patchErr, beforeErr); err != nil {
		return original, err
	}
	after, err := patchJSON(before, patch, schema.FromAPIVersionAndKind(original.Text("apiVersion"), original.Text("kind")))
	if err != nil {
		return original, errors.New(parse.SafeMessage(err.Error(), original.Value, parsed.Documents[0].Value))
	}
	locator := &patchedLocator{original: original.Locator, patch: parsed.Documents[0].Locator}
	if err := errors.Join(json.Unmarshal(before, &locator.before), json.Unmarshal(after, &locator.after)); err != nil {
		return original, err
	}
	original.Value, err = ast.ValueFromReader(strings.NewReader(string(after)))
	original.Locator = locator
	return original, err
}

// patchJSON takes a list for a JSON patch, and a map for a strategic merge, or a plain one if the kind is not built in.
func patchJSON(original, patch []byte, kind schema.GroupVersionKind) ([]byte, error) {
	if patch[0] == '[' {
		operations, err := jsonpatch.DecodePatch(patch)
		if err != nil {
			return nil, err
		}
		return operations.Apply(original)
	}
	if object, err := scheme.Scheme.New(kind); err == nil {
		return strategicpatch.StrategicMergePatch(original, patch, object)
	}
	return jsonpatch.MergePatch(original, patch)
}

// patchedLocator puts a value that a patch changed in that patch.
type patchedLocator struct {
	original, patch engine.Locator
	before, after   any
}

func (l *patchedLocator) Locate(path engine.Path) engine.Source {
	switch value := parse.DecodedAt(l.after, path).(type) {
	case map[string]any, []any, nil:
		if value == nil || parse.DecodedAt(l.before, path) != nil {
			return l.original.Locate(path)
		}
	default:
		if value == parse.DecodedAt(l.before, path) {
			return l.original.Locate(path)
		}
	}
	return l.patch.Locate(path)
}
