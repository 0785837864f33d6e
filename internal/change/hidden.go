package change

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/baseline"
	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/finding"
	"github.com/statute/statute/internal/plainfile"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/source/plan"
)

const hiddenRule = "input/hidden-by-change"

var suppression = []string{"metadata", "annotations", "statute/ignore"}

// settings are those of the base's statute.yaml, as they would apply to the files after the change.
type settings struct {
	config  *config.Config
	options evaluate.Options
	// err says why they cannot be applied, as when they name a rule that is gone.
	err error
}

// earlierSettings returns nil if the change leaves statute.yaml alone.
func (c Change) earlierSettings() *settings {
	if c.ConfigFile == "" {
		return nil
	}
	// A file that is absent says nothing, as an empty one does.
	was, _ := c.Base.ReadFile(c.ConfigFile)
	if is, _ := plainfile.Read(c.ConfigFile); bytes.Equal(was, is) {
		return nil
	}
	earlier := &settings{}
	if earlier.config, earlier.err = config.Parse(c.ConfigFile, was, c.Engine); earlier.err == nil {
		earlier.options, earlier.err = c.OptionsUnder(earlier.config)
	}
	return earlier
}

// showHidden introduces a finding for each one that the change hides, and takes those out of what it fixed.
func (c Change) showHidden(ctx context.Context, d *diff.Diff, before, after *evaluate.Result, earlier *settings) error {
	// The change cannot turn this rule off for itself.
	severities, baselineFile := c.Options.Settings.Severities, c.Config.Baseline
	if earlier != nil && earlier.err == nil {
		severities, baselineFile = earlier.options.Settings.Severities, earlier.config.Baseline
	}
	severity := cmp.Or(severities[hiddenRule], engine.Warning)
	show := func(cause, key string, hidden []engine.Violation) {
		matched, _ := diff.Match(d.Fixed, hidden)
		i := -1
		d.Fixed = slices.DeleteFunc(d.Fixed, func(engine.Violation) bool { i++; return matched[i] })
		for _, v := range hidden {
			if severity != engine.Ignore && v.Severity != engine.Info {
				d.Introduced = append(d.Introduced, hiddenBy(cause, key, v, severity))
			}
		}
	}

	bySuppressions, err := c.hiddenBySuppressions(ctx, before, after)
	if err != nil {
		return err
	}
	show("statute/ignore", "suppression", bySuppressions)
	byBaseline, err := c.hiddenByBaseline(baselineFile, after.Report.Violations)
	if err != nil {
		return err
	}
	show(c.Config.Baseline, "baseline", byBaseline)
	if earlier == nil {
		return nil
	}
	show(c.ConfigFile, "settings", c.hiddenBySettings(ctx, before, after, earlier))
	if severity != engine.Ignore {
		for _, key := range c.loosened(earlier) {
			d.Introduced = append(d.Introduced, engine.Violation{
				Rule: hiddenRule, Severity: severity, Source: engine.Source{File: c.ConfigFile}, Key: key[0], Message: key[1], Fix: review,
			})
		}
	}
	return ctx.Err()
}

const review = "have a reviewer agree to this, or undo it"

func hiddenBy(cause, key string, v engine.Violation, severity engine.Severity) engine.Violation {
	v.Message = fmt.Sprintf("this change to %s hides or lowers %s[%s]: %s", cause, v.Severity, v.Rule, v.Message)
	v.Key = fmt.Sprint(key, " ", v.Rule, " ", finding.Identify(v).Key)
	v.Rule, v.Severity, v.Fix, v.Unverified = hiddenRule, severity, review, ""
	return v
}

// hiddenBySuppressions evaluates the new files once more with the annotations of the base, if any differs.
func (c Change) hiddenBySuppressions(ctx context.Context, before, after *evaluate.Result) ([]engine.Violation, error) {
	earlier := map[source.ID][]string{}
	for _, environment := range before.Environments {
		for _, document := range environment.Documents {
			if text := parse.Text(document.Value, suppression...); text != "" {
				earlier[document.ID] = append(earlier[document.ID], text)
			}
		}
	}
	undone, differs := *after.Plan, false
	undone.Environments = nil
	for _, environment := range after.Environments {
		copied := *environment
		copied.Documents = slices.Clone(environment.Documents)
		for i, document := range copied.Documents {
			if text := parse.Text(document.Value, suppression...); text != "" && !slices.Contains(earlier[document.ID], text) {
				was := ast.String(cmp.Or(earlier[document.ID]...))
				copied.Documents[i].Value, differs = source.With(document.Value, was, suppression...), true
			}
		}
		undone.Environments = append(undone.Environments, &copied)
	}
	if !differs {
		return nil, nil
	}
	result, err := evaluate.Evaluate(ctx, c.Engine, &undone, c.Options)
	if err != nil {
		return nil, err
	}
	_, hidden := diff.Match(after.Report.Violations, result.Report.Violations)
	// What is found in the annotation that was put back is no finding of the user's.
	at := engine.Path{suppression[0], suppression[1], suppression[2]}.String()
	return slices.DeleteFunc(hidden, func(v engine.Violation) bool { return v.Path == at }), nil
}

// hiddenByBaseline returns the violations that the baseline accepts, and that the base's did not.
func (c Change) hiddenByBaseline(earlierFile string, violations []engine.Violation) ([]engine.Violation, error) {
	text, err := plainfile.Read(c.Config.Baseline)
	if c.Config.Baseline == "" || errors.Is(err, os.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	now, err := baseline.Parse(c.Config.Baseline, text)
	if err != nil {
		return nil, err
	}
	// One that is absent, or cannot be read, accepted nothing.
	wasAccepted := make([]bool, len(violations))
	if text, err := c.Base.ReadFile(earlierFile); err == nil {
		if was, err := baseline.Parse(earlierFile, text); err == nil {
			wasAccepted = was.Accepts(violations)
		}
	}
	var hidden []engine.Violation
	for i, accepted := range now.Accepts(violations) {
		if accepted && !wasAccepted[i] {
			hidden = append(hidden, violations[i])
		}
	}
	return hidden, nil
}

// hiddenBySettings evaluates the new files under the earlier statute.yaml. If it cannot, it says why in earlier.err.
func (c Change) hiddenBySettings(ctx context.Context, before, after *evaluate.Result, earlier *settings) []engine.Violation {
	options := earlier.options
	options.SkipBroken, options.Caches, options.Progress = true, c.Options.Caches.WithoutCharts(), c.Options.Progress
	// Only the settings in force say whether the network may be used.
	options.Fetcher = c.Options.Fetcher
	options.Inventory, options.Environments = existing(options.Inventory), relocated(options.Environments, existing)
	if earlier.err != nil || len(options.Paths)+len(options.Environments) == 0 || slices.Contains(options.Paths, parse.Stdin) {
		return nil
	}
	var planned *plan.Plan
	var result *evaluate.Result
	if planned, earlier.err = evaluate.Plan(ctx, c.Engine, options); earlier.err != nil {
		return nil
	}
	if result, earlier.err = c.evaluateAfter(ctx, planned, before, options); earlier.err != nil {
		return nil
	}
	// Other settings may give the environments other names.
	shown := slices.Clone(after.Report.Violations)
	for i := range shown {
		shown[i].Environments = engine.List[string]{}
	}
	_, hidden := diff.Match(shown, result.Report.Violations)
	return hidden
}

// loosened returns a key and a message for each change to statute.yaml whose effect no comparison of findings shows.
func (c Change) loosened(earlier *settings) (found [][2]string) {
	if earlier.err != nil {
		return [][2]string{{"settings", fmt.Sprintf("this change to %s may hide findings, since its earlier version no longer works: %v", c.ConfigFile, earlier.err)}}
	}
	for _, policy := range earlier.config.Policies {
		if !slices.Contains(c.Config.Policies, policy) {
			found = append(found, [2]string{"policies " + policy, "this change stops the rules of " + policy + " from running"})
		}
	}
	strictness := func(failOn string) int {
		return slices.Index([]string{"never", "error", "warning", "info"}, cmp.Or(failOn, "error"))
	}
	if strictness(c.Config.FailOn) < strictness(earlier.config.FailOn) {
		found = append(found, [2]string{"failOn", "this change lets more findings pass, with failOn: " + cmp.Or(c.Config.FailOn, "error")})
	}
	return found
}
