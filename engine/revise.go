package engine

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/terms"
)

// Revise returns the world that [Engine.Evaluate] would for an input. It evaluates
// only what depends on the differences from this world, which it finds itself.
func (w *World) Revise(ctx context.Context, input Input) (*World, error) {
	fresh, err := w.engine.populate(ctx, input)
	if err != nil {
		return nil, err
	}
	u := fresh
	if d := w.differenceTo(fresh.world); d.isSmall() && w.settings.evaluateLike(input.Settings) {
		if u, err = w.revision(fresh.world, d); err != nil {
			return nil, err
		}
	}
	if err := u.runRounds(ctx); err != nil {
		return nil, err
	}
	return u.world, nil
}

// evaluateLike leaves out the settings that a Change can alter, and those that only the report heeds.
func (s Settings) evaluateLike(other Settings) bool {
	essence := func(s Settings) Settings {
		s.Now, s.UnknownKinds, s.ClusterScoped, s.Severities, s.NoSuppress, s.Profile = time.Time{}, nil, nil, nil, false, nil
		return s
	}
	// A Change takes the zero time to mean that the clock stays.
	return s.Now.IsZero() == other.Now.IsZero() && reflect.DeepEqual(essence(s), essence(other))
}

// difference sorts the objects of two worlds.
type difference struct {
	// kept are the later world's copies of objects that no rule could tell from the earlier ones.
	kept, changed []*object
	removed       []string
}

// isSmall is false where withdrawing the old verdicts would cost more than keeping some saves.
func (d difference) isSmall() bool { return 4*len(d.kept) > len(d.changed)+len(d.removed) }

func (w *World) differenceTo(later *World) (d difference) {
	later.objects.Scan(func(id string, o *object) bool {
		if earlier, ok := w.objects.Get(id); ok && o.looksLike(earlier) && !w.seesFileChange(earlier, o) {
			kept := *o
			kept.value = earlier.value
			d.kept = append(d.kept, &kept)
		} else {
			d.changed = append(d.changed, o)
		}
		return true
	})
	w.objects.Scan(func(id string, _ *object) bool {
		if _, ok := later.objects.Get(id); !ok {
			d.removed = append(d.removed, id)
		}
		return true
	})
	return d
}

func (o *object) looksLike(other *object) bool {
	if (o.part == nil) != (other.part == nil) || o.part != nil && !o.part.looksLike(other.part) {
		return false
	}
	// A plain conftest rule sees the document, where others see what was made of it.
	return isIdentical(o.document.Value, other.document.Value) && o.standsLike(other) &&
		terms.Identical(terms.Field(o.written, keyMetadata), terms.Field(other.written, keyMetadata)) &&
		slices.EqualFunc(o.document.Facts, other.document.Facts, func(a, b Fact) bool {
			return a.Index == b.Index && a.Key == b.Key && isIdentical(a.Value, b.Value)
		})
}

func (p *part) looksLike(other *part) bool {
	return slices.Equal(p.path, other.path) && terms.Identical(p.context, other.context)
}

func isIdentical(a, b ast.Value) bool {
	return a == b || terms.Identical(ast.NewTerm(a), ast.NewTerm(b))
}

// seesFileChange is for users' rules, which may read the name of the file in data.conftest.
func (w *World) seesFileChange(earlier, later *object) bool {
	return w.engine.book.Data != nil && earlier.locate(nil).File != later.locate(nil).File
}

// revision returns the update that turns a copy of this world into a later one, which has not been evaluated.
func (w *World) revision(later *World, d difference) (*update, error) {
	u := newUpdate(w.fork())
	change := Change{UnknownKinds: append([]string{}, later.settings.UnknownKinds...)}
	if !later.settings.Now.Equal(w.settings.Now) {
		change.Now = later.settings.Now
	}
	if err := u.changeSettings(change); err != nil {
		return nil, err
	}
	next := u.world
	next.settings, next.notices, next.given, next.read, next.skipped = later.settings, later.notices, later.given, later.read, later.skipped
	u.given.Withdraw(w.given)
	u.given.Publish(later.given)
	for _, o := range d.kept {
		next.objects.Set(o.id, o)
	}
	for _, id := range d.removed {
		u.remove(id)
	}
	for _, o := range d.changed {
		u.put(o)
	}
	return u, nil
}
