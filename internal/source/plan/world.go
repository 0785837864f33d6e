package plan

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// home is the name of the cluster that units are applied to.
const home = ""

// world is what some units come to once their delivery objects are followed.
type world struct {
	// clusters start with home.
	clusters []*cluster
	byName   map[string]*cluster
}

// cluster is what one cluster of a world gets.
type cluster struct {
	name    string
	objects []*placed
	// parts are the outputs that the objects came from.
	parts  []part
	byID   map[source.ID]*placed
	byKind map[string][]*placed
	// followed holds what came of its delivery objects and of the folders that a file marks.
	followed map[source.ID]*followed
	order    []*followed
}

// placed is a document in a cluster.
type placed struct {
	*source.Document
	id source.ID
	// unit is set if it is applied by hand, and owners if it is delivered.
	unit   *unit
	owners []*followed
	// isContested is as in source.Origin.
	isContested bool
}

// part is a unit's own output, or a delivery's.
type part struct {
	*source.Output
	unit *unit
	by   *followed
}

func (w *world) cluster(name string) *cluster {
	if w.byName[name] == nil {
		c := &cluster{name: name, byID: map[source.ID]*placed{}, byKind: map[string][]*placed{}, followed: map[source.ID]*followed{}}
		w.byName[name], w.clusters = c, append(w.clusters, c)
	}
	return w.byName[name]
}

// assemble gathers the units' objects, and all that those lead to by what has been followed so far.
func assemble(units []*unit, results map[subject]*followed) *world {
	w := &world{byName: map[string]*cluster{}}
	var queue []subject
	for _, u := range units {
		c := w.cluster(home)
		c.parts = append(c.parts, part{Output: &u.Output, unit: u})
		for i, id := range u.ids {
			c.objects, queue = append(c.objects, &placed{Document: &u.Documents[i], id: id, unit: u}), append(queue, subject{home, id})
		}
		if u.standalone != nil {
			queue = append(queue, subject{home, u.markerID()})
		}
	}
	w.cluster(home)
	for ; len(queue) > 0; queue = queue[1:] {
		f, from := results[queue[0]], w.cluster(queue[0].cluster)
		if f == nil || from.followed[queue[0].id] != nil {
			continue
		}
		from.followed[queue[0].id], from.order = f, append(from.order, f)
		for t := range f.Targets {
			c := w.cluster(f.clusterOf(t))
			c.parts = append(c.parts, part{Output: &f.Targets[t].Output, by: f})
			for i, id := range f.ids[t] {
				c.objects = append(c.objects, &placed{Document: &f.Targets[t].Documents[i], id: id, owners: []*followed{f}})
				queue = append(queue, subject{c.name, id})
			}
		}
	}
	for _, c := range w.clusters {
		c.index()
	}
	return w
}

// index keeps one copy of an object that is both applied by hand and delivered, or that is delivered twice.
func (c *cluster) index() {
	delivered, deliveredFiles, replaced := map[source.ID]*placed{}, map[source.Location]bool{}, map[*placed]bool{}
	for _, o := range c.objects {
		if o.unit != nil || o.id.Name == "" {
			continue
		}
		// Two copies from one owner stay, for input/duplicate-object.
		if earlier := delivered[o.id]; earlier != nil && !slices.Contains(earlier.owners, o.owners[0]) {
			o.owners, replaced[earlier] = slices.Concat(earlier.owners, o.owners), true
			o.isContested = earlier.isContested || earlier.File != o.File && !sameContent(earlier.Value, o.Value)
		}
		delivered[o.id], deliveredFiles[o.File] = o, deliveredFiles[o.File] || o.wasReadFromItsFile()
	}
	c.objects = slices.DeleteFunc(c.objects, func(o *placed) bool {
		if o.unit == nil {
			return replaced[o]
		}
		// An entry point that deploys its own folder is still needed, if it is renamed on the way.
		return delivered[o.id] != nil || o.unit.isEntryPoint && deliveredFiles[o.File] && c.followed[o.id] == nil && !o.isGenerated()
	})
	for _, o := range c.objects {
		c.byID[o.id], c.byKind[o.id.Kind] = o, append(c.byKind[o.id.Kind], o)
	}
}

// rootOf returns the unit that leads to an object. It is nil if the way leads round in a circle, or to another cluster.
func (c *cluster) rootOf(o *placed) *unit {
	for range maxDepth {
		if o.unit != nil {
			return o.unit
		}
		owner := c.byID[o.owners[0].id]
		if owner == nil || owner == o {
			break
		}
		o = owner
	}
	return nil
}

// sameContent passes over the metadata, to which each owner may add labels of its own.
func sameContent(a, b ast.Value) bool {
	// The same values look different each time that SOPS encrypts them.
	if parse.Field(a, "sops") != nil && parse.Field(b, "sops") != nil {
		return slices.Equal(source.DataKeys(a), source.DataKeys(b))
	}
	return same(source.With(a, ast.Null{}, "metadata"), source.With(b, ast.Null{}, "metadata"))
}

// wasReadFromItsFile is false for what a delivery object makes and puts down to its own file, as an ApplicationSet does.
func (o *placed) wasReadFromItsFile() bool {
	by := o.owners[len(o.owners)-1]
	return o.File != by.object.File || slices.ContainsFunc(by.Targets, func(t source.Target) bool { return slices.Contains(t.Used, o.File) })
}

// isGenerated says that its file is the kustomization or the like, which is no sign that the object is delivered too.
func (o *placed) isGenerated() bool { return source.IsKustomizationName(o.File.Path) }

func (w *world) parts() (all []part) {
	for _, c := range w.clusters {
		all = append(all, c.parts...)
	}
	return all
}

func idsOf(documents []source.Document) []source.ID {
	ids := make([]source.ID, len(documents))
	for i, document := range documents {
		ids[i] = document.ID()
	}
	return ids
}

// inNamespace gives a namespace to the objects that name none. The engine takes it off a kind that has none.
func inNamespace(documents []source.Document, namespace string) []source.Document {
	if namespace == "" {
		return documents
	}
	documents = slices.Clone(documents)
	for i, document := range documents {
		_, isObject := parse.Field(document.Value, "metadata").(ast.Object)
		if isObject && document.Text("metadata", "namespace") == "" {
			documents[i].Value = source.With(document.Value, ast.String(namespace), "metadata", "namespace")
		}
	}
	return documents
}
