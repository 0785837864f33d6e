package output

import (
	"context"
	"io"

	"github.com/prometheus/common/expfmt"

	"github.com/statute/statute/internal/series"
)

// writePrometheus prints the text that node_exporter's textfile collector and the Pushgateway take.
func writePrometheus(w io.Writer, e *Evaluation) error {
	registry, err := series.Registry(context.Background(), e.Report, e.Worlds, e.Packs)
	if err != nil {
		return err
	}
	families, err := registry.Gather()
	for _, family := range families {
		if _, err := expfmt.MetricFamilyToText(w, family); err != nil {
			return err
		}
	}
	return err
}
