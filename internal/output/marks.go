package output

import (
	"maps"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
)

// health is higher for what needs more attention.
type health int

const (
	healthy health = iota
	unchecked
	warned
	broken
)

var healthNames = [...]string{"ok", "unknown", "warn", "bad"}

func healthOf(glance *engine.Glance) health {
	return max(healthy, health(slices.Index(healthNames[:], glance.Health)))
}

func (h health) mark() span {
	return [...]span{{green, "✓ "}, {dim, "? "}, {yellow, "! "}, {red, "✗ "}}[h]
}

// markOf tells a warning that Statute computed from one that it only passes on.
func markOf(glance *engine.Glance) span {
	if healthOf(glance) == warned && len(glance.Lacks) > 0 {
		return span{yellow, "? "}
	}
	return healthOf(glance).mark()
}

// marked returns the report's resources with their final glances.
func marked(report *engine.Report) []engine.Resource {
	errorOn := map[engine.Ref]string{}
	for _, v := range slices.Backward(report.Violations) {
		if v.Resource != nil && v.Severity == engine.Error {
			errorOn[*v.Resource] = v.Rule
		}
	}
	resources := slices.Clone(report.Resources)
	for i, r := range resources {
		resources[i].Glance = finalGlance(r, errorOn[r.Ref])
	}
	return resources
}

// finalGlance adds what the pack that wrote a glance cannot know: another pack's
// error, named by its rule, and a failure that the object itself reports.
func finalGlance(r engine.Resource, errorRule string) *engine.Glance {
	if r.Glance == nil || healthOf(r.Glance) > unchecked {
		return r.Glance
	}
	glance := *r.Glance
	switch {
	case errorRule != "" && healthOf(r.Glance) == unchecked && len(glance.Lacks) == 0 && r.Readiness != nil:
		// What was only assumed of it has been shown wrong.
		glance.Health, glance.Text = healthNames[broken], "has the error "+errorRule
	case errorRule != "":
		glance.Health, glance.Text = healthNames[broken], but(glance.Text, "has the error "+errorRule)
	case healthOf(r.Glance) == healthy && !glance.StatusChecked && r.Readiness != nil && r.Readiness.State != "Current":
		glance.Health, glance.Text = healthNames[unchecked], but(glance.Text, "its own status says: "+r.Readiness.Message)
	default:
		return r.Glance
	}
	return &glance
}

func but(text, objection string) string {
	if text == "" {
		return objection
	}
	return text + ", but " + objection
}

func (p *page) kindsToAdd(resources ...engine.Resource) {
	if advice := adviceOnKinds(resources); advice != nil {
		p.line(span{normal, advice[0]})
		p.line(span{normal, "  " + advice[1]})
		p.line()
	}
}

// adviceOnKinds names the kinds that would let Statute check what it marked with a question mark. It is a sentence and a command, or nil.
func adviceOnKinds(resources []engine.Resource) []string {
	lacking := map[string]bool{}
	for _, r := range resources {
		if r.Glance == nil {
			continue
		}
		for _, groupKind := range r.Glance.Lacks {
			group, kind, _ := strings.Cut(groupKind, "/")
			lacking[strings.ToLower(kind)+prefixed(".", group)] = true
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return []string{
		"? marks what Statute could not check. To check it, use --cluster, or add this to the input:",
		"kubectl get -A -o yaml " + strings.Join(slices.Sorted(maps.Keys(lacking)), ","),
	}
}
