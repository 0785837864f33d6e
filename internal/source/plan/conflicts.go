package plan

import (
	"regexp"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// conflicts lists for each unit those that give one of its objects other content, and so are its alternatives.
type conflicts map[*unit][]*unit

func (c conflicts) between(u *unit, others map[*unit]bool) bool {
	return slices.ContainsFunc(c[u], func(other *unit) bool { return others[other] })
}

// version is one unit's copy of an object.
type version struct {
	unit     *unit
	document source.Document
}

func (p *planner) findConflicts(units []*unit) conflicts {
	found, known, versions := conflicts{}, map[[2]*unit]bool{}, map[source.ID][]version{}
	if len(units) < 2 {
		return found
	}
	for _, u := range units {
		// Files that the user names are applied together, as kubectl would.
		if u.isPlain() && u.file.Named {
			continue
		}
		for _, document := range u.documents() {
			if !isObject(document) {
				continue
			}
			id, own := p.id(document.ID()), version{u, document}
			for _, earlier := range versions[id] {
				if pair := [2]*unit{earlier.unit, u}; earlier.unit != u && !known[pair] && own.conflictsWith(earlier) {
					known[pair] = true
					found[u], found[earlier.unit] = append(found[u], earlier.unit), append(found[earlier.unit], u)
				}
			}
			versions[id] = append(versions[id], own)
		}
	}
	return found
}

func (v version) conflictsWith(other version) bool {
	a, b := v.unit, other.unit
	switch {
	// Unrelated applications each declare the Namespace that they share.
	case v.document.Text("kind") == "Namespace" && v.document.File != other.document.File:
		return false
	// The files of a folder are applied together, unless they are for different stages, or versions of one entry point.
	case a.isPlain() && b.isPlain() && a.file.Location.Dir() == b.file.Location.Dir() && !areForDifferentStages(a, b) &&
		(!a.isEntryPoint || !b.isEntryPoint || v.document.File != a.file.Location):
		return false
	}
	return !same(v.document.Value, other.document.Value) && !same(withoutNamespace(v.document.Value), withoutNamespace(other.document.Value))
}

var stageInName = regexp.MustCompile(`(?:^|[-_.])(dev|development|test|testing|qa|uat|stg|stage|staging|preprod|prd|prod|production)(?:$|[-_.])`)

// areForDifferentStages goes by names such as web-staging.yaml and web-prod.yaml.
func areForDifferentStages(a, b *unit) bool {
	ofA, ofB := stageInName.FindStringSubmatch(stem(a)), stageInName.FindStringSubmatch(stem(b))
	return ofA != nil && ofB != nil && ofA[1] != ofB[1]
}

// withoutNamespace leaves out what kustomize gives even to a cluster-scoped custom resource.
func withoutNamespace(object ast.Value) ast.Value {
	return source.With(object, ast.Null{}, "metadata", "namespace")
}

// mentions returns the texts by which some documents may refer to objects: all their short strings, and their API groups.
func mentions(documents []source.Document, namespace string) map[string]bool {
	texts := map[string]bool{}
	var add func(ast.Value)
	add = func(value ast.Value) {
		switch value := value.(type) {
		case ast.String:
			texts[string(value)] = true
		case *ast.Array:
			value.Foreach(func(item *ast.Term) { add(item.Value) })
		case ast.Object:
			value.Foreach(func(_, member *ast.Term) { add(member.Value) })
		}
	}
	for _, document := range documents {
		if id := document.ID(); id.Kind != crdKind {
			add(document.Value)
			texts[id.Kind], texts[namespace] = true, texts[namespace] || id.Namespace == ""
		}
	}
	return texts
}

const crdKind = "apiextensions.k8s.io/CustomResourceDefinition"

// handle returns the text that anything which needs an object mentions.
func (p *planner) handle(document source.Document) string {
	switch id := p.id(document.ID()); {
	case id.Kind == crdKind:
		return parse.Text(document.Value, "spec", "group") + "/" + parse.Text(document.Value, "spec", "names", "kind")
	case id.Namespace == "":
		return id.Name
	default:
		return id.Namespace
	}
}
