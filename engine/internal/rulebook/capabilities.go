package rulebook

import (
	"encoding/json"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// deterministicCapabilities leaves out the network, the clock and chance: a verdict must follow from what was read.
func deterministicCapabilities() *ast.Capabilities {
	capabilities := ast.CapabilitiesForThisVersion()
	capabilities.Builtins = slices.DeleteFunc(capabilities.Builtins, func(b *ast.Builtin) bool { return b.Nondeterministic })
	capabilities.AllowNet = []string{}
	return capabilities
}

// withOwnTypes copies the declarations of the built-ins. OPA's type checker writes to them, and packs compile side by side.
func withOwnTypes(shared *ast.Capabilities) (*ast.Capabilities, error) {
	encoded, err := json.Marshal(shared.Builtins)
	if err != nil {
		return nil, err
	}
	own := *shared
	own.Builtins = nil
	return &own, json.Unmarshal(encoded, &own.Builtins)
}
