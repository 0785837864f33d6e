package engine

import (
	"context"
	"slices"

	"github.com/statute/statute/engine/internal/parallel"
	"github.com/statute/statute/engine/internal/rulebook"
)

// many objects of one kind are a large input, which takes longer to read than its stages take to compile.
const many = 500

// Expect hints that a document will be evaluated, so that the stages it needs
// can compile while the caller is still reading the rest. It does not block.
func (e *Engine) Expect(document Document) {
	kind, isObject := kindOf(document.Value)
	if !isObject {
		return
	}
	traits := e.traitsOf(kind)
	if traits.expected.Add(1) != many {
		return
	}
	var packs []*rulebook.Pack
	for _, s := range traits.stages {
		if s.Pack.Triggers == nil || s.Pack.Triggers.Match(kind) {
			packs = append(packs, s.Pack.WithNeeded()...)
		}
	}
	stages := slices.DeleteFunc(slices.Clone(traits.stages), func(s *rulebook.Stage) bool { return s.NamedIn != "" || !slices.Contains(packs, s.Pack) })
	// Whoever needs the stages gets the same error.
	go func() { _ = e.compile(context.Background(), stages) }()
}

// Prepare compiles what an input will need, so that a caller can have that done while it is busy with something else.
func (e *Engine) Prepare(ctx context.Context, input Input) error {
	seen := map[string]bool{}
	input.Documents, input.Facts, input.Notices = slices.DeleteFunc(slices.Clone(input.Documents), func(d Document) bool {
		kind, _ := kindOf(d.Value)
		isRepeat := seen[kind]
		seen[kind] = true
		return isRepeat
	}), nil, nil
	u, err := e.populate(ctx, input)
	if err != nil {
		return err
	}
	return u.switchPacks(ctx)
}

// Compile compiles the named packs now, and those that they need, so that no later evaluation waits for one or fails on one.
func (e *Engine) Compile(ctx context.Context, packs []string) error {
	var stages []*rulebook.Stage
	for _, p := range e.book.Packs {
		if slices.Contains(packs, p.Name) {
			for _, needed := range p.WithNeeded() {
				stages = append(stages, needed.Stages...)
			}
		}
	}
	if err := e.compile(ctx, stages); err != nil || !slices.Contains(packs, inputPack) {
		return err
	}
	_, err := e.suppressionQuery()
	return err
}

// compile makes stages ready, each pack's together.
func (e *Engine) compile(ctx context.Context, stages []*rulebook.Stage) error {
	wanted := map[*rulebook.Pack][]*rulebook.Stage{}
	var packs []*rulebook.Pack
	for _, s := range stages {
		if s.IsCompiled() {
			continue
		}
		if wanted[s.Pack] == nil {
			packs = append(packs, s.Pack)
		}
		wanted[s.Pack] = append(wanted[s.Pack], s)
	}
	if len(packs) == 0 {
		return nil
	}
	kinds := e.kindsSeen()
	return parallel.Do(ctx, len(packs), func(i int) error { return packs[i].Compile(wanted[packs[i]], kinds) })
}
