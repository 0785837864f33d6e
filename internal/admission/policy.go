package admission

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/suggest"
)

// maxSteps keeps one object from holding up the rest. It is about half a second's work.
const maxSteps = 500_000

// Policy is what to check requests by.
type Policy struct {
	Engine *engine.Engine
	// Settings with a zero Now follow the real clock.
	Settings engine.Settings
	// Version tells one set of policies and settings from another.
	Version string
}

// compile cuts a policy down to what admission can check.
func compile(ctx context.Context, policy Policy, options Options) (*live.Rulebook, error) {
	rules, err := policy.Engine.Rules()
	if err != nil {
		return nil, err
	}
	book := &live.Rulebook{Engine: policy.Engine, Settings: policy.Settings, Version: policy.Version, Facts: admitted, Rules: map[string]engine.Rule{}}
	book.Settings.Severities, book.Settings.MaxSteps = map[string]engine.Severity{}, maxSteps
	maps.Copy(book.Settings.Severities, policy.Settings.Severities)
	onlyLive := map[string]bool{}
	for _, rule := range rules {
		book.Rules[rule.ID] = rule
		if rule.Live || rule.Prechecked {
			book.Settings.Severities[rule.ID] = engine.Ignore
		}
		pack, _, _ := strings.Cut(rule.ID, "/")
		soFar, seen := onlyLive[pack]
		onlyLive[pack] = rule.Live && (soFar || !seen)
	}
	for _, id := range options.Deny {
		if err := suggest.Check("rule", id, slices.Sorted(maps.Keys(book.Rules))); err != nil {
			return nil, err
		}
	}

	packs := slices.Clone(policy.Settings.Packs)
	if len(packs) == 0 {
		packs = policy.Engine.Packs()
	}
	// That pack needs many more kinds watched, and so more rights and memory.
	packs = slices.DeleteFunc(packs, func(pack string) bool { return pack == "workload" && !options.Workloads })
	// The input pack always runs. Naming it keeps the list from being empty, which would mean all.
	book.Settings.Packs = append(slices.DeleteFunc(packs, func(pack string) bool { return onlyLive[pack] }), "input")
	if err := policy.Engine.Compile(ctx, book.Settings.Packs); err != nil {
		return nil, err
	}
	book.Readable, err = policy.Engine.Reads(ctx, engine.Input{Settings: book.Settings}, true, func(string) bool { return true })
	return book, err
}
