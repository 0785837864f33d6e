package plan

import (
	"slices"
	"strings"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/flux"
)

// clusterName is set if it is where a cluster starts: it deploys its own folder, or lies in clusters/NAME as Flux advises.
func (u *unit) clusterName() string {
	folder := u.folder()
	switch i := slices.Index(folder, "clusters"); {
	case !u.isEntryPoint || u.file.Named:
		return ""
	case u.bootstraps.Repository != nil:
		return strings.Replace(folder[len(folder)-1], ".", defaultName, 1)
	case i >= 0 && i+1 < len(folder):
		return folder[i+1]
	}
	return ""
}

// start returns the folder where a cluster starts, if one starts at the unit.
func (u *unit) start() (source.Location, bool) {
	if u.clusterName() != "" {
		return u.file.Location.Dir(), true
	}
	return u.synced, u.synced.Repository != nil
}

// syncedFolder returns that of an entry point. All of the folder must have been given, or the cluster is not whole.
func (p *planner) syncedFolder(u *unit) source.Location {
	for _, below := range slices.Concat(p.syncedPaths(u.world, newBackground()), p.syncedByHand()) {
		root, ok := u.file.Location.RootOf(below)
		folder := root.Below(below)
		if ok && folder.Holds(u.file.Location) && slices.ContainsFunc(p.set.Folders, func(given source.Location) bool { return given.Holds(folder) }) {
			return folder
		}
	}
	return source.Location{}
}

func (p *planner) syncedPaths(w *world, b *background) []string {
	return flux.SyncedPaths(&scope{view: view{p, w, b, nil}, log: &log{}})
}
