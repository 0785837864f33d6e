package rulebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statute/statute/internal/suggest"
)

// Rounds is how many policies/main writes out, since Rego has no recursion.
// The first repairs objects, and the last is for users' rules.
const Rounds = 22

// deriveRounds puts each stage in the first round after all that it needs.
func (b *Book) deriveRounds() error {
	for _, p := range b.Packs {
		b.Stages = append(b.Stages, p.Stages...)
	}
	for _, s := range b.Stages {
		if err := s.findNeeded(); err != nil {
			return err
		}
	}
	for _, s := range b.Stages {
		if err := s.deriveRound(nil); err != nil {
			return err
		}
	}
	slices.SortStableFunc(b.Stages, func(a, b *Stage) int { return cmp.Compare(a.Round, b.Round) })
	for i, s := range b.Stages {
		s.Position = i
	}
	return nil
}

// findNeeded looks up the stages that this one names, and all those of the packs that its pack names.
func (s *Stage) findNeeded() error {
	p := s.Pack
	for _, name := range p.Needs {
		needed := p.book.Pack(name)
		if needed == nil {
			return fmt.Errorf("pack %s needs the unknown pack %q; %s", p.Name, name, suggest.Hint(name, p.book.Names()))
		}
		if needed.IsUsers {
			return fmt.Errorf("pack %s needs %s, but can need only a built-in pack", p.Name, name)
		}
		s.needed = append(s.needed, needed.Stages...)
	}
	for _, name := range s.Needs {
		// PACK/STAGE only orders the two: that pack is not switched on, and may be absent.
		if packName, stageName, ok := strings.Cut(name, "/"); ok && !p.IsUsers {
			if other := p.book.Pack(packName); other != nil && other.stage(stageName) != nil {
				s.needed = append(s.needed, other.stage(stageName))
			}
			continue
		}
		if p.stage(name) == nil {
			return fmt.Errorf("stage %s needs %q, which is no stage of its pack", s, name)
		}
		s.needed = append(s.needed, p.stage(name))
	}
	for _, other := range p.Stages {
		if s.Numbered != nil && other.Numbered != nil && *other.Numbered < *s.Numbered {
			s.needed = append(s.needed, other)
		}
	}
	if s.Repairs && len(s.needed) > 0 {
		return fmt.Errorf("stage %s repairs objects, so it runs first and can need nothing", s)
	}
	return nil
}

// deriveRound takes the names of the stages that are waiting for this one.
func (s *Stage) deriveRound(waiting []string) error {
	if s.Rule != nil {
		s.Round = Rounds - 1
	}
	if s.Round > 0 || s.Repairs {
		return nil
	}
	if i := slices.Index(waiting, s.String()); i >= 0 {
		return fmt.Errorf("stage %s needs itself: %s", s, strings.Join(append(waiting[i:], s.String()), " needs "))
	}
	round := 1
	for _, other := range s.needed {
		if err := other.deriveRound(append(waiting, s.String())); err != nil {
			return err
		}
		round = max(round, other.Round+1)
	}
	if round >= Rounds-1 {
		return fmt.Errorf("stage %s ends a chain of more than %d stages that each need the one before", s, Rounds-2)
	}
	s.Round = round
	return nil
}
