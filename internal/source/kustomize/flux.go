package kustomize

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// fluxSpec is the part of a Flux Kustomization that says what is applied.
type fluxSpec struct {
	Path            string        `json:"path"`
	TargetNamespace string        `json:"targetNamespace"`
	NamePrefix      string        `json:"namePrefix"`
	NameSuffix      string        `json:"nameSuffix"`
	Components      []string      `json:"components"`
	Patches         []types.Patch `json:"patches"`
	Images          []types.Image `json:"images"`
	CommonMetadata  struct {
		Labels      map[string]string `json:"labels"`
		Annotations map[string]string `json:"annotations"`
	} `json:"commonMetadata"`
}

// isFluxManifest is false for a Kustomization that was read back from a cluster, whose path is in no folder here.
func isFluxManifest(document engine.Document) bool {
	return parse.Text(document.Value, "kind") == "Kustomization" &&
		strings.HasPrefix(parse.Text(document.Value, "apiVersion"), "kustomize.toolkit.fluxcd.io/") &&
		parse.Field(document.Value, "spec") != nil && parse.Field(document.Value, "metadata", "uid") == nil
}

// followFlux adds what a unit's Flux Kustomizations apply, and what theirs do in turn.
func (t *tree) followFlux(unit *Unit) {
	// One that applies itself may change itself each time round, so a place and a namespace count once.
	type visit struct {
		at        engine.Source
		namespace string
		path      string
	}
	visited := map[visit]bool{}
	for i := 0; i < len(unit.Documents) && t.ctx.Err() == nil; i++ {
		document := unit.Documents[i]
		if !isFluxManifest(document) {
			continue
		}
		var spec fluxSpec
		_ = decode(parse.Field(document.Value, "spec"), &spec) // The other fields are Flux's business.
		v := visit{document.Locator.Locate(nil), spec.TargetNamespace, spec.Path}
		if visited[v] {
			continue
		}
		visited[v] = true
		if folder, ok := t.fluxFolder(v.at.File, spec.Path); ok {
			t.apply(unit, t.fluxLayer(folder, &spec, document.Locator))
		}
	}
	if len(visited) > 0 {
		unit.Documents = oneOfEachVariable(distinct(unit.Documents))
	}
}

// oneOfEachVariable keeps the first of the objects that share a name such as
// ${APP}. They are not duplicates, since Flux gives each another name.
func oneOfEachVariable(documents []engine.Document) []engine.Document {
	seen := map[[3]string]bool{}
	return slices.DeleteFunc(documents, func(document engine.Document) bool {
		namespace, name := parse.Text(document.Value, "metadata", "namespace"), parse.Text(document.Value, "metadata", "name")
		id := [3]string{parse.Text(document.Value, "kind"), namespace, name}
		repeated := seen[id]
		seen[id] = true
		return repeated && strings.Contains(namespace+name, "${")
	})
}

// fluxFolder finds a path that counts from the top of the repository. If there
// is none, the Kustomization's source is another repository. The top itself is
// never followed, since every repository has one.
func (t *tree) fluxFolder(from, below string) (string, bool) {
	below = strings.TrimPrefix(path.Clean("/"+below), "/")
	if below == "" {
		return "", false
	}
	for _, top := range slices.Backward(t.possibleTops(filepath.Dir(from))) {
		if folder := path.Join(top, below); source.IsFolder(folder) {
			return folder, true
		}
	}
	return "", false
}

// possibleTops returns a folder and those above it, up to the top of its Git
// repository. Outside one, they stop at the working folder or a path that was given.
func (t *tree) possibleTops(folder string) []string {
	bounds := []string{source.Absolute(".")}
	for _, given := range t.opts.Paths {
		bounds = append(bounds, source.Absolute(given))
	}
	var tops []string
	bounded := 0
	for {
		absolute := source.Absolute(folder)
		tops = append(tops, filepath.ToSlash(folder))
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return tops
		}
		if absolute == filepath.Dir(absolute) {
			return tops[:bounded]
		}
		if slices.Contains(bounds, absolute) {
			bounded = len(tops)
		}
		folder = filepath.Join(folder, "..")
		if inside, err := filepath.Rel(bounds[0], source.Absolute(folder)); err == nil && !filepath.IsAbs(folder) {
			folder = inside
		}
	}
}

func (t *tree) fluxLayer(folder string, spec *fluxSpec, locator engine.Locator) *layer {
	l := &layer{folder: folder, locator: underSpec{locator}, uses: map[*parse.File]bool{}}
	for _, reference := range t.fluxResources(folder) {
		t.addResource(l, reference, l.at("path"))
	}
	k := &types.Kustomization{
		Namespace: spec.TargetNamespace, NamePrefix: spec.NamePrefix, NameSuffix: spec.NameSuffix,
		Components: spec.Components, Patches: spec.Patches, Images: spec.Images,
		CommonAnnotations: spec.CommonMetadata.Annotations,
	}
	if len(spec.CommonMetadata.Labels) > 0 {
		k.Labels = []types.Label{{Pairs: spec.CommonMetadata.Labels}}
	}
	t.addSteps(l, k)
	return l
}

// fluxResources lists what Flux applies from a folder: its kustomization, or
// without one, every YAML file and kustomization below it.
func (t *tree) fluxResources(folder string) []string {
	if t.layerIn(folder) != nil {
		return []string{"."}
	}
	names, err := source.List(t.ctx, folder)
	if err != nil {
		t.errs = append(t.errs, err)
	}
	var references []string
	for _, name := range names {
		reference := t.outermostBase(folder, strings.TrimPrefix(name, folder+"/"))
		isBase := source.IsFolder(path.Join(folder, reference))
		if isBase || path.Ext(name) != ".json" && t.file(name) != nil {
			references = append(references, reference)
		}
	}
	return slices.Compact(references)
}

// outermostBase returns the first folder on the way to a file that has a kustomization, else the file.
func (t *tree) outermostBase(folder, file string) string {
	for i, c := range file {
		if c == '/' && t.layerIn(path.Join(folder, file[:i])) != nil {
			return file[:i]
		}
	}
	return file
}
