package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statute/statute/engine/internal/rulebook"
)

// Report gathers the verdicts, in an order that depends on nothing but the input.
func (w *World) Report() *Report {
	report := &Report{APIVersion: "statute/v1", Kind: "Report", Resources: []Resource{}, Violations: []Violation{}}
	add := func(resource *Resource, violations []Violation) {
		if resource != nil {
			report.Resources = append(report.Resources, *resource)
			report.Summary.Suppressed += resource.suppressed
		}
		report.Violations = append(report.Violations, violations...)
	}

	withPrefix(w.objects, "", func(_ string, o *object) {
		switch {
		case o.document.Inventory:
			report.Summary.Inventory++
		case o.part == nil:
			add(w.verdictOnObject(o))
		default:
			add(nil, noticed(o.document.Notices, nil))
		}
	})
	for _, evaluations := range w.derivedEvaluations() {
		add(w.verdictOnDerived(evaluations))
	}
	add(nil, noticed(w.notices, nil))

	var ignored int
	report.Violations, ignored = w.regrade(report.Violations)
	report.Summary.Suppressed += ignored

	slices.SortStableFunc(report.Resources, func(a, b Resource) int { return a.compare(b.Ref) })
	slices.SortFunc(report.Violations, Violation.compare)
	report.Violations = slices.CompactFunc(report.Violations, func(a, b Violation) bool { return a.compare(b) == 0 })
	report.Summary.Skipped = w.skipped
	report.Recount()
	return report
}

// evaluationsOf returns an object's evaluations in order of round.
func (w *World) evaluationsOf(o *object) []*evaluation {
	var all []*evaluation
	for _, s := range w.engine.traitsOf(o.kind).stages {
		if e, ok := w.evaluations[s.Position].Get(o.id); ok {
			all = append(all, e)
		}
	}
	return all
}

func (w *World) verdictOnObject(o *object) (*Resource, []Violation) {
	resource := &Resource{Ref: o.ref(), ID: o.id, Source: lineOf(o.locate(nil))}
	evaluations := w.evaluationsOf(o)
	for _, e := range evaluations {
		// A pack that accounts for the resource shows it too, whichever ran first.
		shown := resource.Glance
		if resource.take(e); shown != nil && isSuperseded(e.stage.Pack, evaluations) {
			resource.Glance = shown
		}
	}
	violations := append(w.violations(evaluations, &resource.Ref), noticed(o.document.Notices, &resource.Ref)...)
	violations, silenced := w.suppress(o, &resource.Ref, violations)
	violations, ignored := w.regrade(violations)
	resource.suppressed = silenced + ignored
	return resource, violations
}

// derivedEvaluations groups the evaluations whose subject is no Kubernetes object
// by the id of the resource that they stand for; those that stand for none are under "".
func (w *World) derivedEvaluations() map[string][]*evaluation {
	grouped := map[string][]*evaluation{}
	for _, s := range w.engine.book.Stages {
		if !slices.ContainsFunc(s.Kinds, func(kind string) bool { return !strings.Contains(kind, "/") }) && s.KeysOf == "" {
			continue
		}
		withPrefix(w.evaluations[s.Position], "", func(_ string, e *evaluation) {
			if o := w.objectOf(e); o != nil && o.part == nil {
				return
			}
			id := ""
			if e.resource != nil {
				id = e.resource.id()
			}
			grouped[id] = append(grouped[id], e)
		})
	}
	return grouped
}

func (d *derivedResource) id() string { return objectID("/"+d.Kind, "", d.Name) }

func (w *World) verdictOnDerived(evaluations []*evaluation) (*Resource, []Violation) {
	last := evaluations[len(evaluations)-1]
	if last.resource == nil {
		var violations []Violation
		for _, e := range evaluations {
			if o := w.originOf(e, ""); o == nil || !o.document.Inventory {
				violations = append(violations, w.violations([]*evaluation{e}, nil)...)
			}
		}
		return nil, violations
	}
	resource := &Resource{Ref: Ref{Kind: last.resource.Kind, Name: last.resource.Name}, ID: last.resource.id()}
	if origin := w.originOf(last, ""); origin != nil {
		if origin.document.Inventory {
			return nil, nil
		}
		resource.Source = lineOf(origin.locate(nil))
	}
	for _, e := range evaluations {
		resource.take(e)
	}
	return resource, w.violations(evaluations, &resource.Ref)
}

// objectOf returns an evaluation's subject, or nil if that is the key of a fact.
func (w *World) objectOf(e *evaluation) *object {
	if e.stage.KeysOf != "" {
		return nil
	}
	o, _ := w.objects.Get(e.subject)
	return o
}

// originOf returns the object that paths count from: the one named, else the resource's, else the subject.
func (w *World) originOf(e *evaluation, named string) *object {
	if named == "" && e.resource != nil {
		named = e.resource.Origin
	}
	if o, ok := w.objects.Get(named); ok {
		return o
	}
	return w.objectOf(e)
}

// take lets an evaluation's results replace those of earlier ones.
func (r *Resource) take(e *evaluation) {
	if e.status != nil {
		r.Status = e.status
	}
	if e.readiness != (Readiness{}) {
		r.Readiness = new(e.readiness)
	}
	if e.glance != nil {
		r.Glance = e.glance
	}
}

// violations returns the findings of one resource's evaluations, less those of superseded packs.
func (w *World) violations(evaluations []*evaluation, resource *Ref) []Violation {
	var violations []Violation
	for _, e := range evaluations {
		if len(e.findings) == 0 || isSuperseded(e.stage.Pack, evaluations) {
			continue
		}
		for _, f := range e.findings {
			violation := f.on(resource)
			if origin := w.originOf(e, f.Origin); origin != nil {
				violation.Source = origin.locate(f.Path)
			}
			violations = append(violations, violation)
		}
	}
	return violations
}

func isSuperseded(p *rulebook.Pack, evaluations []*evaluation) bool {
	return slices.ContainsFunc(evaluations, func(e *evaluation) bool { return slices.Contains(e.supersedes, p.Package) })
}

func noticed(notices []Notice, resource *Ref) []Violation {
	violations := make([]Violation, len(notices))
	for i, n := range notices {
		violations[i] = Violation{
			Rule: n.Rule, Severity: n.Severity, Resource: resource,
			Path: n.Path.String(), Source: n.Source, Message: n.Message, Fix: n.Fix, Key: n.Key,
		}
	}
	return violations
}

func lineOf(source Source) Source {
	source.Column = 0
	return source
}

func (r Ref) compare(other Ref) int {
	if r.Kind != other.Kind {
		return cmp.Compare(r.Kind, other.Kind)
	}
	if r.Namespace != other.Namespace {
		return cmp.Compare(r.Namespace, other.Namespace)
	}
	return cmp.Or(cmp.Compare(r.Name, other.Name), cmp.Compare(r.APIVersion, other.APIVersion))
}

// compare puts the worst first, and then follows the files.
func (v Violation) compare(other Violation) int {
	return cmp.Or(
		cmp.Compare(other.Severity.Rank(), v.Severity.Rank()),
		cmp.Compare(v.Source.File, other.Source.File),
		cmp.Compare(v.Source.Line, other.Source.Line),
		cmp.Compare(v.Source.Column, other.Source.Column),
		cmp.Or(v.Resource, &Ref{}).compare(*cmp.Or(other.Resource, &Ref{})),
		cmp.Compare(v.Rule, other.Rule),
		cmp.Compare(v.Path, other.Path),
		cmp.Compare(v.Key, other.Key),
		cmp.Compare(v.Message, other.Message),
		cmp.Compare(v.Fix, other.Fix),
	)
}
