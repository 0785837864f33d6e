package plan

import (
	"path"
	"strings"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/kustomize"
)

// unit is what one command would apply: a kustomization that is no other's base, a file that is in none, or a chart.
type unit struct {
	file *source.File
	// At most one of outline and standalone is set; neither for a plain file.
	outline    *kustomize.Outline
	standalone source.Standalone

	// Output is its own, and ids are those of its documents.
	source.Output
	ids        []source.ID
	isRendered bool
	// world is what it comes to by itself.
	world *world
	// isEntryPoint says that it has delivery objects, and bootstraps is the folder of its own that they deploy, if any.
	isEntryPoint bool
	bootstraps   source.Location
	// synced is the folder of its own that the Flux Operator applies, if any.
	synced source.Location
}

func (u *unit) isPlain() bool { return u.outline == nil && u.standalone == nil }

func (u *unit) name() string {
	if u.isPlain() {
		return u.file.Name
	}
	return u.file.Location.Dir().Name()
}

func (u *unit) markerID() source.ID { return source.ID{Name: u.file.Name} }

// folder returns the steps to the folder that it is known by.
func (u *unit) folder() []string {
	if u.bootstraps.Repository != nil {
		return strings.Split(u.bootstraps.Path, "/")
	}
	return strings.Split(path.Dir(u.file.Location.Path), "/")
}

// documents returns what it brings to the cluster that it is applied to.
func (u *unit) documents() []source.Document {
	if u.world == nil {
		return u.Documents
	}
	objects := u.world.cluster(home).objects
	documents := make([]source.Document, len(objects))
	for i, o := range objects {
		documents[i] = *o.Document
	}
	return documents
}

func (u *unit) parts() []part {
	if u.world == nil {
		return []part{{Output: &u.Output, unit: u}}
	}
	return u.world.parts()
}

// render fills in the unit's own output.
func (p *planner) render(u *unit) {
	if u.isRendered {
		return
	}
	u.isRendered = true
	switch at := u.file.Location; {
	case u.outline != nil && u.outline.IsComponent:
		u.Output = p.written(at)
		for i := range u.Documents {
			u.Documents[i].Origin.Inexact = "no kustomization uses the component " + u.name() + "; to verify it, use it in one"
		}
	case u.outline != nil:
		// Whoever builds it may pass --load-restrictor, as Flux does.
		s := &scope{view: view{p, assemble(nil, nil), p.background, nil}, log: &log{}}
		u.Output = s.Kustomize(p.ctx, source.Build{Folder: at.Dir(), Unrestricted: true})
	case u.standalone == nil && u.file.Parsed != nil:
		u.Notices, u.Documents = u.file.Parsed.Notices, make([]source.Document, 0, len(u.file.Documents))
		for _, document := range u.file.Documents {
			if !kustomize.IsConfig(document.Value) {
				u.Documents = append(u.Documents, source.Document{Document: document, File: at})
			}
		}
	}
	u.ids = idsOf(u.Documents)
}

// written returns the documents of a file, or of all the files that a kustomization leads to, as they are written.
func (p *planner) written(file source.Location) (out source.Output) {
	p.eachManifest(file, map[source.Location]bool{}, func(manifest source.Location) {
		out.Documents, out.Used = append(out.Documents, manifest.Load(p.ctx).Documents...), append(out.Used, manifest)
	})
	return out
}

func (p *planner) eachManifest(file source.Location, seen map[source.Location]bool, visit func(source.Location)) {
	if seen[file] {
		return
	}
	seen[file] = true
	outline := p.outline(file)
	if outline == nil {
		visit(file)
		return
	}
	for _, manifest := range outline.Manifests {
		p.eachManifest(manifest, seen, visit)
	}
	for _, folder := range outline.Folders {
		for _, base := range kustomizationsIn(folder) {
			p.eachManifest(base, seen, visit)
		}
	}
}

func (p *planner) outline(file source.Location) *kustomize.Outline {
	outline, known := p.outlines[file]
	if !known && file.Repository != nil {
		outline = kustomize.OutlineOf(p.ctx, file)
		p.outlines[file] = outline
	}
	return outline
}

// firstPhase returns the earliest phase in which some documents are followed.
func (p *planner) firstPhase(documents []source.Document) (first phase, ok bool) {
	for _, document := range documents {
		if f, isFollowed := p.tools.followers[document.Kind()]; isFollowed && isFollowable(document) && (!ok || f.phase < first) {
			first, ok = f.phase, true
		}
	}
	return first, ok
}

func (p *planner) deploysFolders(documents []source.Document) bool {
	first, ok := p.firstPhase(documents)
	return ok && first < releasePhase
}
