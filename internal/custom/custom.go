// Package custom checks and compiles the Rego that users write: rules in packs
// of their own, and plain conftest policies. docs/reference/policy-interface.md says what they may do.
package custom

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	opa "github.com/statute/statute/.opa"
)

// Policies are all of a user's Rego and data.
type Policies struct {
	Modules []*ast.Module
	// Data is what their data files hold.
	Data ast.Object
	// Replaced names the built-in packs whose place a bundle took.
	Replaced []string
	// Limit is how long one rule may take over one object.
	Limit time.Duration

	// builtIn names the built-in packs, whose packages the policies may neither define nor read.
	builtIn []string
}

// Rulebook carries a user's policies to engine.New, beside the built-in packs.
type Rulebook struct {
	fs.FS
	// Own may be nil.
	Own *Policies
	// NoCache keeps the built-in packs from sharing values between objects.
	NoCache bool
	// Vetted says that FS is the built-in rulebook, which its own tests have compiled with every check.
	Vetted bool
}

func loadCapabilities() (*ast.Capabilities, error) {
	return ast.LoadCapabilitiesJSON(strings.NewReader(opa.Capabilities))
}

var capabilities = sync.OnceValues(loadCapabilities)

// Parse reads one file, in Rego 1 or the syntax before it.
func Parse(name, text string) (*ast.Module, error) {
	allowed, err := capabilities()
	if err != nil {
		return nil, err
	}
	options := ast.ParserOptions{ProcessAnnotation: true, Capabilities: allowed, RegoVersion: ast.RegoV1}
	module, err := ast.ParseModuleWithOpts(name, text, options)
	if err == nil {
		return module, nil
	}
	older := *allowed
	older.Features = append([]string{ast.FeatureRegoV1Import, ast.FeatureRefHeads, ast.FeatureRefHeadStringPrefixes}, allowed.Features...)
	options.Capabilities, options.RegoVersion = &older, ast.RegoV0
	if module, olderErr := ast.ParseModuleWithOpts(name, text, options); olderErr == nil {
		return module, nil
	}
	return nil, Explained(name, err)
}

// Link checks the policies, and returns a fresh compiler and what it is to compile: the policies, and those
// modules of the rulebook that they need.
func (p *Policies) Link(rulebook map[string]*ast.Module) (*ast.Compiler, map[string]*ast.Module, error) {
	if err := newBoundary(rulebook, slices.Concat(p.builtIn, p.Replaced)).check(p); err != nil {
		return nil, nil, err
	}
	// OPA's type checker writes to the declarations of the built-ins, so each compiler gets its own.
	allowed, err := loadCapabilities()
	if err != nil {
		return nil, nil, err
	}
	modules := maps.Clone(rulebook)
	for i, module := range p.Modules {
		modules[fmt.Sprintf("%s#%d", module.Package.Location.File, i)] = module
	}
	return ast.NewCompiler().WithCapabilities(allowed), modules, nil
}

// Explained writes OPA's errors as FILE:LINE: CAUSE, one after another.
func Explained(file string, err error) error {
	faults, ok := errors.AsType[ast.Errors](err)
	if only, isOne := errors.AsType[*ast.Error](err); isOne && !ok {
		faults = ast.Errors{only}
	} else if !ok {
		return fmt.Errorf("%s: %w", file, err)
	}
	var all []error
	for _, fault := range faults {
		cause := strings.ReplaceAll(fault.Message, root+"."+ownPrefix, root+".")
		if name, undefined := strings.CutPrefix(cause, "undefined function "); undefined && ast.BuiltinMap[name] != nil {
			cause = name + " is refused: a policy may not use the network, the clock, chance, or a built-in newer than conftest 0.68"
		} else if fault.Details != nil {
			cause += "\n    " + strings.Join(fault.Details.Lines(), "\n    ")
		}
		if fault.Location == nil || fault.Location.Row == 0 {
			all = append(all, errors.New(strings.TrimPrefix(file+": "+cause, ": ")))
		} else {
			all = append(all, faultAt(fault.Location, "%s", cause))
		}
	}
	return errors.Join(all...)
}

func faultAt(at *ast.Location, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", at.File, at.Row, fmt.Sprintf(format, args...))
}

// Path returns the steps of a reference below its root, as far as they are constant.
func Path(ref ast.Ref) []string {
	var steps []string
	for _, step := range ref[1:] {
		name, constant := step.Value.(ast.String)
		if !constant {
			break
		}
		steps = append(steps, string(name))
	}
	return steps
}

func nameOf(rule *ast.Rule) string { return rule.Head.Ref()[0].Value.String() }
