package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fleet"
)

// Environment is the set of objects that one cluster gets.
type Environment struct {
	Name string
	// Whole is as in source.Environment.
	Whole bool
	// Documents start with the inventory.
	Documents []Document
	// Failures are its builds that failed. Notices has one for each.
	Failures []source.Failure
	Notices  []engine.Notice
	// Facts are about the whole environment. A caller may add to them.
	Facts []source.Fact

	unrendered []source.Unrendered
	parts      []part
	noticed    map[noticeKey]bool
}

// Document is a document of an environment.
type Document struct {
	source.Document
	// ID has its namespace settled.
	ID source.ID
	// Outcome is set for a delivery object that was followed.
	Outcome *source.Outcome
	// Unplaced is set if it is in several environments for want of a sign. It is an Origin.Inexact that says so.
	Unplaced string
	// Borrowed says that it is inventory from another environment.
	Borrowed bool
	// Ignored says that it is deployed, but is inventory since its file is ignored.
	Ignored bool
}

// environments follows each group, and returns an environment for each cluster that it reaches.
func (p *planner) environments(groups []*group, isDeclared bool) (all []*Environment) {
	var undeployed []source.Fact
	for _, document := range p.undeployed {
		id := document.ID()
		if p.isClusterScoped(id.Kind) {
			id.Namespace = ""
		}
		found := source.Undeployed{File: document.File.Name(), Excluded: len(p.excluded[document.File]) > 0}
		undeployed = append(undeployed, source.Fact{Index: source.UndeployedIndex, Key: id.String(), Value: found})
	}
	remote, prefixes := map[string][]*Environment{}, map[*Environment]string{}
	for _, g := range groups {
		w := p.follow(g.members, newBackground(p.inventory, g.borrowed), releasePhase)
		for _, c := range w.clusters {
			isShared := func(other *Environment) bool { return slices.Equal(other.parts, c.parts) }
			isEmptyHome := c.name == home && len(c.objects) == 0 && len(w.clusters) > 1
			if c.name != home && slices.ContainsFunc(remote[c.name], isShared) {
				continue
			}
			e := p.environment(g, c)
			e.Facts = append(e.Facts, undeployed...)
			if c.name != home {
				remote[c.name], prefixes[e] = append(remote[c.name], e), g.name
			}
			if !isEmptyHome || len(e.Notices)+len(e.unrendered)+len(e.Facts) > len(undeployed) {
				all = append(all, e)
			}
		}
	}
	for e, prefix := range prefixes {
		if isDeclared || len(remote[e.Name]) > 1 || slices.ContainsFunc(groups, func(g *group) bool { return g.name == e.Name }) {
			e.Name = prefix + "/" + e.Name
		}
	}
	return all
}

func (p *planner) environment(g *group, c *cluster) *Environment {
	e := &Environment{Name: cmp.Or(c.name, g.name), Whole: c.name == home && g.isCluster(), parts: c.parts, noticed: map[noticeKey]bool{}}
	for _, document := range p.inventory {
		// Each of a thousand clusters would otherwise evaluate the other 999.
		if c.name == home || !fleet.IsManagement(document) {
			e.Documents = append(e.Documents, Document{Document: document})
		}
	}
	if c.name == home {
		for _, document := range g.borrowed {
			e.Documents = append(e.Documents, Document{Document: document, Borrowed: true})
		}
	}
	e.Documents = slices.Grow(e.Documents, len(c.objects))
	for _, o := range c.objects {
		e.Documents = append(e.Documents, p.document(g, c, o))
	}
	for _, part := range c.parts {
		// A leftover that cannot be built says nothing of what a cluster's own entry point deploys.
		isAside := g.isCluster() && (part.unit != nil && !part.unit.isEntryPoint || part.by != nil && part.by.standalone != nil)
		p.addProblems(e, part, isAside)
	}
	for _, f := range c.order {
		e.Facts = append(e.Facts, f.Facts...)
	}
	return e
}

func (p *planner) document(g *group, c *cluster, o *placed) Document {
	d := Document{Document: *o.Document, ID: p.id(o.id)}
	d.Origin.DeployedBy, d.Origin.Contested, d.Origin.Aside = nil, o.isContested, g.isAside(c.rootOf(o))
	for _, owner := range o.owners {
		if owner.standalone == nil {
			d.Origin.DeployedBy = append(d.Origin.DeployedBy, p.id(owner.id).String())
		}
	}
	if f := c.followed[o.id]; f != nil && c.byID[o.id] == o && f.Outcome.State != "" {
		d.Outcome = p.outcome(f)
	}
	// Its parent, if it had one, might give it a namespace, variables or patches.
	if f, ok := p.tools.followers[o.id.Kind]; ok && o.unit != nil && !o.unit.file.Named &&
		(g.isAside(o.unit) && f.phase == fluxPhase || g.isBesideClusters && strings.Contains(o.id.Kind, ".fluxcd.io/")) {
		d.Origin.Inexact = cmp.Or(d.Origin.Inexact, "no cluster's entry point leads to "+o.unit.name()+"; to verify it, list it in one")
	}
	if g.unplaced[o.unit] {
		d.Unplaced = "nothing says that " + o.unit.name() + " is applied there" + verifyTogether
	}
	// A file that is ignored is still built with its kustomization, but is not reported on.
	if (o.unit == nil || !o.unit.isPlain()) && p.isIgnored(o.File) {
		d.Inventory, d.Ignored, d.Notices = true, true, nil
	}
	return d
}

func (p *planner) outcome(f *followed) *source.Outcome {
	outcome := f.Outcome
	for t, target := range f.Targets {
		if len(target.Failures) > 0 {
			outcome.Error = cmp.Or(outcome.Error, target.Failures[0].Message)
		}
		for _, written := range f.ids[t] {
			id := p.id(written)
			if f.clusterOf(t) == f.cluster {
				outcome.Objects = append(outcome.Objects, id.String())
			}
			if written.Namespace == "" && id.Namespace != "" {
				outcome.NoNamespace = append(outcome.NoNamespace, id.String())
			}
		}
	}
	return &outcome
}

type noticeKey struct {
	rule, key string
	at        engine.Source
}

// addNotice adds one once, however many builds share its file.
func (e *Environment) addNotice(notice engine.Notice) {
	if key := (noticeKey{notice.Rule, notice.Key, notice.Source}); !e.noticed[key] {
		e.noticed[key], e.Notices = true, append(e.Notices, notice)
	}
}

// addProblems adds the notices of a part, and the gaps that it leaves unless it is aside.
func (p *planner) addProblems(e *Environment, from part, isAside bool) {
	addGap := func(namespace string, gap source.Gap) {
		if from.by != nil && from.by.standalone == nil {
			gap.By, gap.Name = p.id(from.by.id).String(), from.by.id.Name
		}
		if !isAside {
			e.Facts = append(e.Facts, source.Fact{Index: source.GapsIndex, Key: cmp.Or(namespace, source.AnyNamespace), Value: gap})
		}
	}
	for _, notice := range from.Notices {
		if ignore := p.options.Reading.Ignore; ignore == nil || from.unit != nil && from.unit.isPlain() || !ignore(notice.Source.File) {
			e.addNotice(notice)
		}
	}
	for _, failure := range from.Failures {
		e.Failures, e.Whole = append(e.Failures, failure), e.Whole && isAside
		if !failure.Reported {
			e.addNotice(engine.Notice{Rule: "input/build-failed", Source: failure.At, Key: failure.Key, Message: failure.Message, Fix: failure.Fix})
		}
		addGap(failure.Namespace, source.Gap{Cause: "build-failed", By: failure.At.File, Name: failure.Name})
	}
	for _, unrendered := range from.Unrendered {
		if e.unrendered = append(e.unrendered, unrendered); !unrendered.OnlyUnchecked {
			e.Whole = e.Whole && (isAside || unrendered.Remote)
			addGap(unrendered.Namespace, source.Gap{
				Cause: "unrendered", By: unrendered.At.File, Name: unrendered.Name, ThirdParty: p.origins.isThirdParty(unrendered.PublicURL),
			})
		}
	}
}
