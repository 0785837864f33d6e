package flux

import (
	"context"
	"errors"
	"path"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// Generators is the source.Follower of the ArtifactGenerator, which deploys nothing, and fails on a path that is missing.
type Generators struct{}

// Kinds implements source.Follower.
func (Generators) Kinds() []string { return []string{generatorKind} }

// missingCopy is the Outcome.Details of a generator that fails.
type missingCopy struct {
	Field engine.Path `json:"field"`
}

// Follow implements source.Follower. Of a pattern, it looks only for the folder above the first wildcard.
func (Generators) Follow(ctx context.Context, scope source.Scope, object source.Document) source.Delivery {
	var spec generatorSpec
	_ = object.Decode(&spec, "spec") // A field of the wrong type is the schema's to report.
	for i, made := range spec.Artifacts {
		for j, operation := range made.Copy {
			alias, pattern := operation.origin()
			if wildcard := strings.IndexAny(pattern, wildcards); wildcard >= 0 {
				pattern = path.Dir(pattern[:wildcard])
			}
			id, isKnown := spec.sourceOf(alias, object.ID().Namespace)
			if !isKnown || operation.Optional {
				continue
			}
			if from, err := open(ctx, scope, object, id, pattern); errors.Is(err, source.ErrNoPath) {
				field := engine.Path{"spec", "artifacts", i, "copy", j, "from"}
				return source.Delivery{Outcome: source.Outcome{State: source.StateNoPath, Path: pattern, Near: from.near(), Details: missingCopy{field}}}
			}
		}
	}
	return source.Delivery{}
}
