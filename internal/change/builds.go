package change

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/finding"
	"github.com/statute/statute/internal/plainfile"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/plan"
)

// leaveOutConcealed drops what only seems fixed because the change breaks a build, and
// what only seems new because it repairs one. A line that the change wrote is still its own.
func (c Change) leaveOutConcealed(d *diff.Diff, before, after *evaluate.Result) {
	old, now := newSide(before, c.Base.Renamed), newSide(after, func(name string) string { return name })
	old.readFile, now.readFile = c.Base.ReadFile, plainfile.Read

	count := len(d.Introduced)
	d.Introduced = slices.DeleteFunc(d.Introduced, func(v engine.Violation) bool { return old.conceals(v, now) })
	d.Unchanged += count - len(d.Introduced)
	d.Fixed = slices.DeleteFunc(d.Fixed, func(v engine.Violation) bool {
		// A build stops at its first fault, so one that the change puts earlier hides the old one.
		build, isFailure := old.failedBuild(v)
		return now.conceals(v, old) || isFailure && now.hasLine(old, v.Source) && slices.ContainsFunc(d.Introduced, func(later engine.Violation) bool {
			other, isFailure := now.failedBuild(later)
			return isFailure && other == build
		})
	})
	d.Changed = slices.DeleteFunc(d.Changed, func(change diff.Change) bool {
		about := engine.Violation{Resource: &change.Resource, Source: change.Source}
		return change.Before == nil && old.conceals(about, now) || change.After == nil && now.conceals(about, old)
	})
}

// side is one version of the files.
type side struct {
	*evaluate.Result
	// name gives a file's name after the change, which is what readFile takes.
	name     func(string) string
	readFile func(string) ([]byte, error)
	// foundIn holds the positions of the environments that have each finding.
	foundIn map[finding.Identity][]int
	// failing holds the builds that fail or have no folder to start in, and the files that do not parse.
	failing map[string]bool
	// incomplete holds the environments that have such a build.
	incomplete map[*plan.Environment]bool
	// unbuilt holds the delivery objects that deploy nothing for that reason.
	unbuilt map[source.ID]bool
}

func newSide(result *evaluate.Result, name func(string) string) *side {
	s := &side{
		Result: result, name: name, unbuilt: map[source.ID]bool{},
		foundIn: map[finding.Identity][]int{}, failing: map[string]bool{}, incomplete: map[*plan.Environment]bool{},
	}
	for _, environment := range result.Environments {
		for _, failure := range environment.Failures {
			s.failing[s.buildOf(failure)], s.incomplete[environment] = true, true
		}
		for _, document := range environment.Documents {
			switch {
			case document.Outcome == nil:
			case document.Outcome.State == source.StateNoPath:
				s.failing[document.ID.String()], s.incomplete[environment], s.unbuilt[document.ID] = true, true, true
			case document.Outcome.State == source.StateFailed:
				s.unbuilt[document.ID] = true
			}
		}
	}
	for _, broken := range result.Broken {
		s.failing[name(broken.File)] = true
	}
	for i, report := range result.Reports {
		for _, v := range report.Violations {
			s.foundIn[finding.Identify(v)] = append(s.foundIn[finding.Identify(v)], i)
		}
	}
	return s
}

// conceals says whether this side could not have shown a finding of the other, for a build that fails only here.
func (s *side) conceals(v engine.Violation, other *side) bool {
	if !s.failsAlone(other) || !s.hasLine(other, v.Source) && !s.failsAtField(v, other) {
		return false
	}
	places := other.foundIn[finding.Identify(v)]
	if len(places) == 0 {
		return s.lacksCause(v, other, "")
	}
	return !slices.ContainsFunc(places, func(i int) bool { return !s.lacksCause(v, other, other.Environments[i].Name) })
}

// failsAlone says whether something fails here that does not on the other side.
func (s *side) failsAlone(other *side) bool {
	for build := range s.failing {
		if !other.failing[build] {
			return true
		}
	}
	return false
}

// failsAtField says whether a finding points at the very field, such as a path, for which its object is unbuilt only here.
func (s *side) failsAtField(v engine.Violation, other *side) bool {
	return v.Resource != nil && s.isUnbuiltAlone(idOf(*v.Resource), other) && slices.ContainsFunc(s.Report.Violations, func(own engine.Violation) bool {
		return own.Resource != nil && *own.Resource == *v.Resource && own.Path == v.Path
	})
}

func (s *side) isUnbuiltAlone(id source.ID, other *side) bool {
	return s.unbuilt[id] && !other.unbuilt[id]
}

func idOf(ref engine.Ref) source.ID {
	return source.ID{Kind: source.KindOf(ref.APIVersion, ref.Kind), Namespace: ref.Namespace, Name: ref.Name}
}

// failedBuild returns the build whose failure a violation reports, if it does.
func (s *side) failedBuild(v engine.Violation) (string, bool) {
	for _, environment := range s.Environments {
		for _, failure := range environment.Failures {
			if v.Resource == nil && failure.At == v.Source && failure.Key == v.Key {
				return s.buildOf(failure), true
			}
		}
	}
	return "", false
}

func (s *side) buildOf(failure source.Failure) string {
	return s.name(cmp.Or(failure.Name, failure.At.File))
}

// lacksCause says whether an environment of this side is incomplete, and lacks
// an object that the finding is about, or what that object deploys.
func (s *side) lacksCause(v engine.Violation, other *side, environment string) bool {
	environments, worlds := s.Environments, s.Worlds
	if i := indexOf(environments, environment); i >= 0 {
		environments, worlds = environments[i:i+1], worlds[i:i+1]
	}
	if len(s.Broken) == 0 && !slices.ContainsFunc(environments, func(e *plan.Environment) bool { return s.incomplete[e] }) {
		return false
	}
	if v.Resource == nil {
		// A build stops at its first fault, so one that gave nothing may have had this fault too.
		return !s.deploysFrom(environments, filepath.Dir(other.name(v.Source.File)))
	}
	lacks := func(id source.ID) bool {
		return s.isUnbuiltAlone(id, other) ||
			!slices.ContainsFunc(worlds, func(w *engine.World) bool { return w.Object(id.Kind, id.Namespace, id.Name) != nil })
	}
	return lacks(idOf(*v.Resource)) || slices.ContainsFunc(v.Related.Items(), func(r engine.Related) bool {
		return lacks(source.ID{Kind: r.Group + "/" + r.Kind, Namespace: r.Namespace, Name: r.Name})
	})
}

func (s *side) deploysFrom(environments []*plan.Environment, folder string) bool {
	return slices.ContainsFunc(environments, func(e *plan.Environment) bool {
		return slices.ContainsFunc(e.Documents, func(d plan.Document) bool {
			below, err := filepath.Rel(folder, s.name(d.At().File))
			return err == nil && filepath.IsLocal(below)
		})
	})
}

// hasLine says whether this side's file holds a line of the other's, wherever it stands and however it is indented.
func (s *side) hasLine(other *side, at engine.Source) bool {
	name := other.name(at.File)
	theirs, err := other.readFile(name)
	if err != nil {
		// It is no file of the repository, so the change did not write it.
		return true
	}
	ours, err := s.readFile(name)
	lines := strings.Split(string(theirs), "\n")
	return err == nil && (at.Line < 1 || at.Line > len(lines) || bytes.Contains(ours, []byte(strings.TrimSpace(lines[at.Line-1]))))
}
