package plan

import (
	"errors"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// listings is what the kustomizations name.
type listings struct {
	// listed holds files of objects and patches. listedHere has those of kustomizations below the user's paths.
	listed, listedHere map[source.Location]bool
	// bases maps a folder to the kustomizations below the user's paths that build on it.
	bases map[source.Location][]source.Location
	// takenFrom maps a folder to a kustomization that is in it, or takes files from it.
	takenFrom    map[source.Location]source.Location
	commentedOut claims
	// roots holds the kustomizations that isBase took for no base.
	roots map[source.Location]bool
}

func (p *planner) list() *listings {
	l := &listings{
		listed: map[source.Location]bool{}, listedHere: map[source.Location]bool{}, bases: map[source.Location][]source.Location{},
		takenFrom: map[source.Location]source.Location{}, commentedOut: claims{}, roots: map[source.Location]bool{},
	}
	seen := map[source.Location]bool{}
	var add func(file source.Location)
	add = func(file source.Location) {
		outline := p.outline(file)
		if outline == nil || seen[file] {
			return
		}
		seen[file], l.takenFrom[file.Dir()] = true, file
		l.commentedOut.add(nil, outline.CommentedOut)
		for _, manifest := range outline.Manifests {
			l.listed[manifest], l.listedHere[manifest] = true, true
			if _, taken := l.takenFrom[manifest.Dir()]; !taken {
				l.takenFrom[manifest.Dir()] = file
			}
		}
		for _, folder := range outline.Folders {
			l.bases[folder] = append(l.bases[folder], file)
			for _, base := range kustomizationsIn(folder) {
				add(base)
			}
		}
	}
	for _, file := range p.set.Files {
		add(file.Location)
	}
	// In part of a repository, a file may be the patch of a kustomization elsewhere.
	for _, folder := range p.set.Folders {
		if top := folder.Top(); len(seen) > 0 && top != folder && !seen[top] {
			seen[top] = true
			for _, file := range source.Kustomizations(p.ctx, top) {
				if outline := p.outline(file); outline != nil {
					for _, manifest := range outline.Manifests {
						l.listed[manifest] = true
					}
				}
			}
		}
	}
	return l
}

// isBase is false for the first kustomization of a cycle that nothing else leads into, so that the cycle is reported.
func (p *planner) isBase(file source.Location) bool {
	seen := map[source.Location]bool{file: true}
	for queue := slices.Clone(p.listings.bases[file.Dir()]); len(queue) > 0; queue = queue[1:] {
		if user := queue[0]; !seen[user] {
			users := p.listings.bases[user.Dir()]
			if len(users) == 0 || p.listings.roots[user] {
				return true
			}
			seen[user], queue = true, append(queue, users...)
		}
	}
	p.listings.roots[file] = true
	return false
}

func (p *planner) isCommentedOut(u *unit) bool {
	at := u.file.Location
	return len(p.listings.commentedOut[at]) > 0 || u.outline != nil && len(p.listings.commentedOut[at.Dir()]) > 0 && !slices.Contains(p.set.Folders, at.Dir())
}

// isLeftOut says whether the kustomizations pass over a unit.
func (p *planner) isLeftOut(u *unit) bool {
	if u.file.Named {
		return false
	}
	_, isBesideListed := p.listings.takenFrom[u.file.Location.Dir()]
	return u.isPlain() && isBesideListed || p.isCommentedOut(u)
}

// tryLeftOut says whether a unit that is not listed is applied all the same,
// as an Application is that deploys the kustomization beside it.
func (p *planner) tryLeftOut(u *unit, last phase) bool {
	if !p.deploysFolders(p.written(u.file.Location).Documents) {
		return false
	}
	p.open(u, last)
	isBeside := func(at source.Location) bool { return at.Dir() == u.file.Location.Dir() && at != u.file.Location }
	for _, part := range u.parts() {
		if part.by != nil && slices.ContainsFunc(part.Used, isBeside) && !p.isCommentedOut(u) && len(p.used.on(u.file.Location.Dir().Join("kustomization.yaml"))) == 0 {
			p.claim(u)
			return true
		}
	}
	// If nothing here is deployed by a tool, what it leads to is all that there is to check.
	if len(p.covered) > 0 {
		for _, part := range u.parts() {
			p.dormant.add(u, part.Used)
		}
	}
	return false
}

// account reports a candidate that does not parse, or that was left out.
func (p *planner) account(u *unit, live map[*unit]bool) {
	file, at := u.file, u.file.Location
	switch {
	case live[u] && u.isPlain() && file.Err != nil:
		p.unparsed(file)
	case live[u] || len(p.used.on(at)) > 0:
	case file.Err != nil && !file.IsBroken() && u.isPlain():
		p.skipped[file] = true
	case u.world == nil && len(p.dormant.on(at)) > 0:
	default:
		documents := u.documents()
		if u.outline != nil && u.world == nil {
			documents = p.written(at).Documents
		}
		documents = slices.DeleteFunc(slices.Clone(documents), func(d source.Document) bool { return !isObject(d) })
		p.undeployed = append(p.undeployed, documents...)
		if by, ok := p.passedOverBy(u); ok && (len(documents) > 0 || file.Err != nil) && !p.isCommentedOut(u) {
			p.notices = append(p.notices, notDeployed(u, by))
		}
	}
}

func isObject(document source.Document) bool {
	return document.Text("apiVersion") != "" && document.Text("kind") != "" && document.Text("metadata", "name") != ""
}

// passedOverBy returns the kustomization that lists the files or folders beside a unit.
func (p *planner) passedOverBy(u *unit) (source.Location, bool) {
	folder := u.file.Location.Dir()
	if u.outline != nil {
		if above := kustomizationsIn(folder.Dir()); len(above) > 0 {
			return above[0], true
		}
		return source.Location{}, false
	}
	by, ok := p.listings.takenFrom[folder]
	return by, ok
}

func notDeployed(u *unit, by source.Location) engine.Notice {
	notice := engine.Notice{
		Rule: "input/not-deployed", Source: u.file.Location.Line(1),
		Message: "nothing deploys " + u.name() + ": no kustomization lists it",
		Fix:     "list it in " + by.Name() + ", or delete it; if it is applied by hand, add it to ignore in statute.yaml",
	}
	if len(u.file.Documents) > 0 {
		notice.Source = u.file.Documents[0].Locator.Locate(nil)
	}
	if broken, ok := errors.AsType[*parse.Error](u.file.Err); ok {
		notice.Source.Line, notice.Message = broken.Line, notice.Message+", and it does not parse: "+broken.Cause
	}
	return notice
}

func (p *planner) unparsed(file *source.File) {
	switch {
	case file.IsBroken():
		p.breaks(file.Err)
		return
	case file.Seems.TemplateLine > 0:
		p.templates = append(p.templates, source.Unrendered{
			At: file.Location.Line(file.Seems.TemplateLine), Name: file.Name, Cause: "it is a template",
			Fix: "render it and pipe the result in; if it makes no objects, list it under ignore in statute.yaml",
		})
	}
	p.skipped[file] = true
}
