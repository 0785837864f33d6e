// Package statute loads Kubernetes manifests and evaluates them as `statute eval` does.
//
// The package [engine] is beneath it, for a program that holds its own documents
// or follows changes to them. What either exports stays compatible.
package statute

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/policy"
	"github.com/statute/statute/internal/source/parse"
)

// Options choose the policies. The zero value gives the built-in packs.
type Options struct {
	// Policies are added to those. Each is a folder, a bundle or oci://REFERENCE, as for --policy.
	Policies []string
	// PolicyKey is the file of a public key that all Policies must be signed with.
	PolicyKey string
	// PolicyKeyAlgorithm is that of the key; RS256 if empty.
	PolicyKeyAlgorithm string
	// PolicyTimeout is how long one of their rules may take over one object; five seconds if zero.
	PolicyTimeout time.Duration
}

// Evaluator holds compiled policies, so make one and keep it. It is safe for concurrent use.
type Evaluator struct{ engine *engine.Engine }

// New reads and compiles the policies. An error in one names its file and line.
func New(ctx context.Context, opts Options) (*Evaluator, error) {
	set, err := policy.Load(ctx, policy.Options{
		Sources: opts.Policies, Key: opts.PolicyKey, Algorithm: opts.PolicyKeyAlgorithm, Timeout: opts.PolicyTimeout,
	})
	if err != nil {
		return nil, err
	}
	eng, err := set.Engine()
	if err != nil {
		return nil, err
	}
	return &Evaluator{eng}, nil
}

// Input says what to evaluate. It needs Paths, Manifests or both. No statute.yaml is read.
type Input struct {
	// Paths are files and folders. Kustomizations among them are rendered.
	Paths []string
	// Manifests holds YAML or JSON documents, and is read after Paths.
	Manifests []byte
	// Inventory holds the paths of objects that may be referred to but are not reported on.
	Inventory []string
	// Complete says that an object missing from the input is certainly missing.
	Complete bool
	// Namespace is given to namespaced objects that name none; "default" if empty.
	Namespace string
	// Now is the clock that policies see; the real one if zero.
	Now time.Time
	// Parameters maps PACK.KEY to a value that encoding/json can encode.
	Parameters map[string]any
}

// Eval returns the report, which encodes as the JSON of `statute eval -o json`.
// Violations are no error: an error means input that cannot be read, a bad
// parameter, a policy that was stopped, or a context that ended.
func (e *Evaluator) Eval(ctx context.Context, in Input) (*engine.Report, error) {
	paths := in.Paths
	if len(in.Manifests) > 0 {
		paths = append(slices.Clip(paths), parse.Stdin)
	}
	if len(paths) == 0 {
		return nil, errors.New("no input: there are no paths and no manifests")
	}
	result, err := evaluate.Run(ctx, e.engine, evaluate.Options{
		Paths:     paths,
		Inventory: in.Inventory,
		Stdin:     bytes.NewReader(in.Manifests),
		Settings: engine.Settings{
			Now: cmp.Or(in.Now, time.Now()), Namespace: in.Namespace, Complete: in.Complete, Parameters: in.Parameters,
		},
	})
	if err != nil {
		return nil, err
	}
	return result.Report, nil
}
