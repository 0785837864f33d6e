package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statute/statute/internal/suggest"
)

// rounds is how many policies/main writes out, since Rego has no recursion.
// The first repairs objects, and the last is for users' rules.
const rounds = 22

func (e *Engine) pack(name string) *pack {
	if i := slices.IndexFunc(e.packs, func(p *pack) bool { return p.name == name }); i >= 0 {
		return e.packs[i]
	}
	return nil
}

// deriveRounds puts each stage in the first round after all that it needs.
func (e *Engine) deriveRounds() error {
	for _, s := range e.stages {
		if err := e.deriveRound(s, nil); err != nil {
			return err
		}
	}
	return nil
}

// deriveRound takes the stages that are waiting for this one.
func (e *Engine) deriveRound(s *stage, waiting []string) error {
	if s.Round > 0 {
		return nil
	}
	if i := slices.Index(waiting, s.String()); i >= 0 {
		return fmt.Errorf("stage %s needs itself: %s", s, strings.Join(append(waiting[i:], s.String()), " needs "))
	}
	needed, err := e.neededBy(s)
	switch {
	case err != nil:
		return err
	case s.Repairs && len(needed) > 0:
		return fmt.Errorf("stage %s repairs objects, so it runs first and can need nothing", s)
	case s.Repairs:
		return nil
	}
	round := 1
	for _, other := range needed {
		if err := e.deriveRound(other, append(waiting, s.String())); err != nil {
			return err
		}
		round = max(round, other.Round+1)
	}
	if s.custom != nil {
		round = rounds - 1
	} else if round >= rounds-1 {
		return fmt.Errorf("stage %s ends a chain of more than %d stages that each need the one before", s, rounds-2)
	}
	s.Round = round
	return nil
}

// neededBy returns the stages that one names, and all those of the packs that its pack names.
func (e *Engine) neededBy(s *stage) ([]*stage, error) {
	var needed []*stage
	for _, name := range s.pack.Needs {
		if err := suggest.Check("pack", name, e.Packs()); err != nil {
			return nil, fmt.Errorf("pack %s needs an %w", s.pack.name, err)
		}
		needed = append(needed, e.pack(name).Stages...)
	}
	for _, name := range s.Needs {
		if s.pack.stage(name) == nil {
			return nil, fmt.Errorf("stage %s needs %q, which is no stage of its pack", s, name)
		}
		needed = append(needed, s.pack.stage(name))
	}
	for _, other := range s.pack.Stages {
		if s.Numbered != nil && other.Numbered != nil && *other.Numbered < *s.Numbered {
			needed = append(needed, other)
		}
	}
	return needed, nil
}
