package trace

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/statute/statute/engine"
)

// IngressClass is the kind that stands in a Gateway's place for an Ingress.
const IngressClass = "IngressClass"

// ask joins what the gateway pack says of Gateways and the workload pack of Ingresses.
func ask(ctx context.Context, world *engine.World, question any) (answer, error) {
	var joined answer
	for _, pack := range []string{"gateway", "workload"} {
		encoded, err := world.Ask(ctx, pack, "trace", question)
		if err != nil {
			return joined, err
		}
		if encoded == nil {
			continue
		}
		var said answer
		if err := json.Unmarshal(encoded, &said); err != nil {
			return joined, fmt.Errorf("reading the trace: %w", err)
		}
		joined.Gateways, joined.Traces = slices.Concat(joined.Gateways, said.Gateways), slices.Concat(joined.Traces, said.Traces)
	}
	return joined, nil
}
