package source

import "github.com/statute/statute/engine"

// The indexes under data.facts in which policies find the types of this file.
const (
	OriginsIndex       = "source.origins"
	DeliveriesIndex    = "source.deliveries"
	UndeployedIndex    = "source.undeployed"
	VariablesIndex     = "source.variables"
	UnsubstitutedIndex = "source.unsubstituted"
	GapsIndex          = "source.gaps"
	EnvironmentIndex   = "source.environment"
)

// Fact is an engine.Fact whose value is anything that encodes as JSON.
type Fact struct {
	Index, Key string
	Value      any
}

// Origin says how an object came to be, and how far it can be trusted.
type Origin struct {
	// Renderer is "kustomize" or "helm", whichever made the object; "" for a plain file.
	Renderer string `json:"renderer,omitempty"`
	// DeployedBy holds the ids of the delivery objects that apply it. The plan fills it in.
	DeployedBy []string `json:"deployed_by,omitempty"`
	// Contested says that another of those applies other content, from another file. The plan fills it in.
	Contested bool `json:"contested,omitempty"`
	// Aside says that its cluster has an entry point, which does not lead to it. The plan fills it in.
	Aside bool `json:"aside,omitempty"`
	// Final says that a ${...} in it is what the cluster gets.
	Final bool `json:"final,omitempty"`
	// Inexact says why it may differ from what is applied, and how to verify it.
	Inexact string `json:"inexact,omitempty"`
	// Unknown holds the fields whose value is not known, besides those with ${VAR} in them.
	Unknown []engine.Path `json:"unknown,omitempty"`
	// RemovedKeys are those of its data that a patch took out.
	RemovedKeys []string `json:"removed_keys,omitempty"`
	// MayHaveMore says that whoever installs its chart may give more values than it was rendered with.
	MayHaveMore bool `json:"may_have_more,omitempty"`
	// Remote says that it is from a chart or base that the user cannot edit.
	Remote bool `json:"remote,omitempty"`
	// Given holds the fields of a Remote object that the user's own values may have set.
	Given []engine.Path `json:"given,omitempty"`
}

// State is what came of following a delivery object.
type State string

// The states of an Outcome.
const (
	StateRendered State = "rendered"
	// StateNoPath says that the source is at hand, and lacks the path.
	StateNoPath State = "no-path"
	// StateFailed says that the real tool would refuse the build.
	StateFailed State = "failed"
	// StateUnrendered says that Statute cannot do what the real tool can.
	StateUnrendered State = "unrendered"
	// StateElsewhere says that the source is not at hand.
	StateElsewhere State = "elsewhere"
)

// Outcome is what policies are told of a delivery object. It holds no verdict.
type Outcome struct {
	State State `json:"state"`
	// Path is the folder that it deploys, from the top of its source.
	Path string `json:"path,omitempty"`
	// Near is a folder that exists, and that a Path which does not may be a slip for. See Location.Near.
	Near string `json:"near,omitempty"`
	// Details is a struct of the follower's own.
	Details any `json:"details,omitempty"`

	// The plan fills in the rest.

	// Error is the message of its first Failure.
	Error string `json:"error,omitempty"`
	// Objects holds the ids of what it applies to its own cluster.
	Objects []string `json:"objects,omitempty"`
	// NoNamespace holds the ids of those that were given no namespace, though their kind may have one.
	NoNamespace []string `json:"no_namespace,omitempty"`
}

// Undeployed says that an object is in a file that nothing deploys.
type Undeployed struct {
	File string `json:"file"`
	// Excluded says that it is left out on purpose, as by .sourceignore.
	Excluded bool `json:"excluded,omitempty"`
}

// Variable is a ${NAME} with no default that gets no value, in an object that Flux applies.
type Variable struct {
	Name string      `json:"name"`
	Path engine.Path `json:"path"`
	// By is the id of the Kustomization that applies the object.
	By string `json:"by"`
}

// Gap says that something which was not rendered may create objects in a namespace.
type Gap struct {
	// Cause is "unrendered" or "build-failed".
	Cause string `json:"cause"`
	// By is the id of the delivery object, or else the file.
	By   string `json:"by"`
	Name string `json:"name"`
	// ThirdParty says that it is in a public repository of another owner than the user's.
	ThirdParty bool `json:"third_party,omitempty"`
}

// AnyNamespace is the key of a Gap that may create objects anywhere.
const AnyNamespace = "*"

// Environment describes the environment that is being evaluated.
type Environment struct {
	Name string `json:"name"`
	// Whole says that delivery objects were followed from a cluster's entry
	// point, and that every part of this repository was rendered.
	Whole bool `json:"whole"`
}
