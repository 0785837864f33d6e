package plan

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/parse"
)

// planner plans one set of paths.
type planner struct {
	*run
	set       *source.Set
	settings  source.Settings
	inventory []source.Document
	origins   *origins
	memo      map[subject][]*followed
	outlines  map[source.Location]*kustomize.Outline
	// background is all that may be applied by hand, while it is not known what goes together.
	background *background
	// syncedByHand returns the paths that a Flux Operator in that would sync.
	syncedByHand func() []string

	listings *listings
	// used and covered map a file or folder to the units that lead to it.
	used, covered claims
	// dormant holds what only a file that is left out, or a build that failed, leads to.
	dormant claims
	// excluded holds what a delivery tool was told to pass over.
	excluded claims

	undeployed []source.Document
	notices    []engine.Notice
	templates  []source.Unrendered
}

func newPlanner(r *run, set *source.Set, settings source.Settings) *planner {
	return &planner{
		run: r, set: set, settings: settings, origins: newOrigins(set),
		memo: map[subject][]*followed{}, outlines: map[source.Location]*kustomize.Outline{},
		used: claims{}, covered: claims{}, dormant: claims{}, excluded: claims{},
	}
}

type claims map[source.Location][]*unit

func (c claims) add(u *unit, locations []source.Location) {
	for _, at := range locations {
		if owners := c[at]; len(owners) == 0 || owners[len(owners)-1] != u {
			c[at] = append(owners, u)
		}
	}
}

// on returns the units that claim a file, or a folder above it.
func (c claims) on(at source.Location) (owners []*unit) {
	for ; at.Repository != nil && path.Base(at.Path) != ".."; at = at.Dir() {
		owners = append(owners, c[at]...)
	}
	return owners
}

// The order in which candidates are tried, so that few are rendered which another then leads to.
const (
	rankEntryPoint = iota
	rankLeftOut
	rankBundle
	rankKustomization
	rankRelease
	rankChart
	rankPlain
)

// discover returns the units that nothing else leads to, in reading order.
func (p *planner) discover() []*unit {
	p.listings = p.list()
	candidates, ranks := p.candidates(), map[*unit]int{}
	plain := [][]source.Document{p.inventory}
	for _, u := range candidates {
		if u.isPlain() {
			p.render(u)
			plain = append(plain, u.Documents)
		}
		ranks[u] = p.rank(u)
	}
	p.background = newBackground(plain...)
	p.syncedByHand = sync.OnceValue(func() []string { return p.syncedPaths(assemble(nil, nil), p.background) })
	order := func(a, b *unit) int {
		return cmp.Or(cmp.Compare(ranks[a], ranks[b]), cmp.Compare(strings.Count(a.file.Location.Path, "/"), strings.Count(b.file.Location.Path, "/")))
	}
	ordered := slices.SortedStableFunc(slices.Values(candidates), order)
	// Only a chart that is here can be claimed by a release, so without one they can wait.
	last := deliveryPhase
	if slices.ContainsFunc(candidates, func(u *unit) bool { return ranks[u] == rankChart }) {
		last = releasePhase
	}

	live := map[*unit]bool{}
	for i, u := range ordered {
		if i == 0 || order(ordered[i-1], u) != 0 {
			p.renderAhead(ordered[i:], order, ranks[u])
		}
		switch {
		case p.ctx.Err() != nil:
		case u.file.Named && u.isPlain():
			live[u] = true
			p.open(u, last)
			p.claim(u)
		case p.isMoved(u):
			live[u] = true
		case len(p.used.on(u.file.Location)) > 0:
		case ranks[u] == rankLeftOut:
			live[u] = p.tryLeftOut(u, last)
		case ranks[u] > rankBundle && len(p.covered.on(u.file.Location))+len(p.dormant.on(u.file.Location)) > 0:
		default:
			live[u] = true
			p.open(u, last)
			p.claim(u)
		}
	}
	// A unit that was tried early may turn out to be part of a later one.
	for _, u := range ordered {
		isOther := func(other *unit) bool { return other != u && live[other] }
		if at := u.file.Location; live[u] && !u.file.Named && !p.isMoved(u) {
			live[u] = !slices.ContainsFunc(slices.Concat(p.used.on(at), p.covered.on(at)), isOther)
		}
	}
	for _, u := range candidates {
		p.account(u, live)
	}
	return slices.DeleteFunc(candidates, func(u *unit) bool { return !live[u] || u.isPlain() && u.file.Err != nil })
}

// renderAhead builds together the kustomizations that come first among some candidates, and that nothing has claimed.
func (p *planner) renderAhead(candidates []*unit, order func(a, b *unit) int, rank int) {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, u := range candidates {
		at := u.file.Location
		if order(u, candidates[0]) != 0 || rank == rankLeftOut {
			break
		}
		if u.outline != nil && !u.outline.IsComponent && len(p.used.on(at))+len(p.covered.on(at))+len(p.dormant.on(at)) == 0 {
			workers.Go(func() error { p.render(u); return nil })
		}
	}
	_ = workers.Wait() // None of them fails.
}

// isMoved says that a file lies beside an entry point, and so is applied with
// it, though that also deploys the file's objects to another namespace.
func (p *planner) isMoved(u *unit) bool {
	users := p.used[u.file.Location]
	if len(users) != 1 || users[0] == u || users[0].world == nil || !users[0].isPlain() || users[0].file.Location.Dir() != u.file.Location.Dir() {
		return false
	}
	return u.isPlain() && !p.deploysFolders(u.Documents) && slices.ContainsFunc(u.ids, func(id source.ID) bool {
		isMoved := func(o *placed) bool { return o.File == u.file.Location && o.id.Name == id.Name }
		delivered := users[0].world.cluster(home)
		return id.Namespace != "" && !strings.Contains(id.Namespace, "${") && delivered.byID[id] == nil && slices.ContainsFunc(delivered.byKind[id.Kind], isMoved)
	})
}

// candidates leaves out the files that a kustomization lists, and bases.
func (p *planner) candidates() (units []*unit) {
	for _, file := range p.set.Files {
		u := &unit{file: file, outline: p.outline(file.Location)}
		for _, standalone := range slices.Concat(p.tools.bundles, p.tools.standaloneCharts) {
			if file.Location.Repository != nil && standalone.Marks(path.Base(file.Location.Path)) && !isManifest(file) {
				u.standalone = standalone
			}
		}
		switch {
		case u.outline != nil && p.isBase(file.Location):
		case u.outline != nil && u.outline.IsComponent && !file.Named && !slices.Contains(p.set.Folders, file.Location.Dir()):
		case u.isPlain() && p.listings.listed[file.Location] && (!file.Named || p.listings.listedHere[file.Location]):
		default:
			units = append(units, u)
		}
	}
	return units
}

// isManifest tells a dump or a release that is called fleet.yaml from Fleet's own file.
func isManifest(file *source.File) bool {
	return file.Err != nil && file.Seems.Manifest ||
		slices.ContainsFunc(file.Documents, func(d engine.Document) bool { return parse.Text(d.Value, "kind") != "" })
}

func (p *planner) rank(u *unit) int {
	documents := u.Documents
	if u.outline != nil {
		documents = p.written(u.file.Location).Documents
	}
	first, isFollowed := p.firstPhase(documents)
	switch {
	case u.standalone != nil && slices.Contains(p.tools.bundles, u.standalone):
		return rankBundle
	case u.standalone != nil:
		return rankChart
	case p.isLeftOut(u):
		return rankLeftOut
	case isFollowed && first < releasePhase:
		return rankEntryPoint
	case u.outline != nil:
		return rankKustomization
	case isFollowed:
		return rankRelease
	}
	return rankPlain
}

// open renders a unit and follows it by itself.
func (p *planner) open(u *unit, last phase) {
	p.render(u)
	if first, ok := p.firstPhase(u.Documents); u.standalone == nil && (!ok || first > last) {
		return
	}
	u.isEntryPoint = p.deploysFolders(u.Documents)
	u.world = p.follow([]*unit{u}, p.background, last)
	u.isEntryPoint = u.isEntryPoint || p.deploysFolders(u.documents())
	for _, part := range u.parts() {
		for _, folder := range part.Covered {
			if u.isEntryPoint && folder.Holds(u.file.Location) && slices.Contains(part.Used, u.file.Location) && !u.bootstraps.Holds(folder) {
				u.bootstraps = folder
			}
		}
	}
	if u.isEntryPoint && !u.file.Named && u.clusterName() == "" {
		u.synced = p.syncedFolder(u)
	}
}

func (p *planner) claim(u *unit) {
	for _, part := range u.parts() {
		p.used.add(u, part.Used)
		p.covered.add(u, part.Covered)
		p.excluded.add(u, part.Excluded)
		if len(part.Failures) == 0 {
			continue
		}
		// What the build would have led to is not taken to be applied by hand.
		unbuilt := &unit{file: u.file}
		for _, file := range part.Used {
			if parsed := file.Repository.File(file.Name()); parsed != nil {
				unbuilt.Documents = append(unbuilt.Documents, file.Load(p.ctx).Documents...)
			}
		}
		unbuilt.ids = idsOf(unbuilt.Documents)
		for _, below := range p.follow([]*unit{unbuilt}, p.background, deliveryPhase).parts() {
			p.dormant.add(u, below.Used)
		}
	}
}

func kustomizationsIn(folder source.Location) (files []source.Location) {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if file := folder.Join(name); file.IsFile() {
			files = append(files, file)
		}
	}
	return files
}
