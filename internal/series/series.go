// Package series turns a report into Prometheus metrics: its violations, and the series that packs declare.
package series

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/safetext"
)

// Prefix begins the name of every metric.
const Prefix = "statute_"

// A metric has at most maxSeries sets of labels, each value of at most maxLabel characters, whatever the input.
const (
	maxSeries = 200
	maxLabel  = 253
)

// declaration is a member of a pack's answer to the question `series`; see docs/contributing/packs.md.
type declaration struct {
	Name  string   `json:"name"`
	Help  string   `json:"help"`
	Kinds []string `json:"kinds"`
	// Value and each of Labels is a path in a resource of the JSON report. With no Value, each resource counts 1.
	Value  []string            `json:"value"`
	Labels map[string][]string `json:"labels"`
	// Unset is the value of a label whose path holds no text. Without it, such a resource is left out.
	Unset *string `json:"unset"`
}

// Registry returns the metrics of a report that was made from the worlds.
func Registry(ctx context.Context, report *engine.Report, worlds []*engine.World, packs []string) (*prometheus.Registry, error) {
	registry := prometheus.NewRegistry()
	gauges := func(name, help string, labels ...string) (*prometheus.GaugeVec, error) {
		vector := prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: Prefix + name, Help: help}, labels)
		return vector, registry.Register(vector)
	}
	totals, _ := gauges("violations", "Violations of each severity.", "severity")
	byRule, _ := gauges("rule_violations", "Violations of each rule that has any.", "rule", "severity")
	dropped, _ := gauges("dropped_series", "Series that a metric lacks, since it has reached its limit.", "metric")
	for _, severity := range []engine.Severity{engine.Error, engine.Warning, engine.Info} {
		totals.WithLabelValues(string(severity))
	}
	for _, v := range report.Violations {
		totals.WithLabelValues(string(v.Severity)).Inc()
		byRule.WithLabelValues(label(v.Rule), string(v.Severity)).Inc()
	}

	declarations, err := declared(ctx, worlds, packs)
	if err != nil {
		return nil, err
	}
	for _, d := range declarations {
		vector, err := gauges(d.Name, d.Help, slices.Sorted(maps.Keys(d.Labels))...)
		if err != nil {
			return nil, fmt.Errorf("a pack's series %s: %w", d.Name, err)
		}
		if excess := d.fill(vector, report.Resources); excess > 0 {
			dropped.WithLabelValues(Prefix + d.Name).Set(float64(excess))
		}
	}
	return registry, nil
}

// declared asks each pack in the first world where it is on.
func declared(ctx context.Context, worlds []*engine.World, packs []string) (all []declaration, _ error) {
	for _, pack := range packs {
		for _, world := range worlds {
			answer, err := world.Ask(ctx, pack, "series", nil)
			if err != nil {
				return nil, err
			}
			if answer == nil {
				continue
			}
			var own []declaration
			if err := json.Unmarshal(answer, &own); err != nil {
				return nil, fmt.Errorf("the series of pack %s: %w", pack, err)
			}
			all = append(all, own...)
			break
		}
	}
	return all, nil
}

// fill adds up the resources that have the same labels, and returns how many sets of labels had no room.
func (d declaration) fill(vector *prometheus.GaugeVec, resources []engine.Resource) (excess int) {
	hasRoom := map[string]bool{}
	for _, r := range resources {
		group, _, _ := strings.Cut(r.ID, "/")
		// A status that the input is too thin to compute would pass for a healthy zero.
		isThin := r.Glance != nil && len(r.Glance.Lacks) > 0
		if d.Kinds != nil && (isThin || !slices.Contains(d.Kinds, group+"/"+r.Kind)) {
			continue
		}
		labels, value, ok := d.sample(r)
		if !ok {
			continue
		}
		key := strings.Join(labels, "\x00")
		if _, seen := hasRoom[key]; !seen {
			hasRoom[key] = len(hasRoom) < maxSeries
		}
		if hasRoom[key] {
			vector.WithLabelValues(labels...).Add(value)
		}
	}
	return max(0, len(hasRoom)-maxSeries)
}

func (d declaration) sample(r engine.Resource) (labels []string, value float64, ok bool) {
	encoded, err := json.Marshal(r)
	var fields map[string]any
	if cmp.Or(err, json.Unmarshal(encoded, &fields)) != nil {
		return nil, 0, false
	}
	for _, name := range slices.Sorted(maps.Keys(d.Labels)) {
		text, _, _ := unstructured.NestedString(fields, d.Labels[name]...)
		if text == "" && d.Unset == nil {
			return nil, 0, false
		} else if text == "" {
			text = *d.Unset
		}
		labels = append(labels, label(text))
	}
	if d.Value == nil {
		return labels, 1, true
	}
	found, _, _ := unstructured.NestedFieldNoCopy(fields, d.Value...)
	value, ok = numberIn(found)
	return labels, value, ok
}

// numberIn takes true for 1, and a time for its seconds since 1970.
func numberIn(found any) (float64, bool) {
	switch found := found.(type) {
	case float64:
		return found, true
	case bool:
		return map[bool]float64{true: 1}[found], true
	case string:
		at, err := time.Parse(time.RFC3339, found)
		return float64(at.Unix()), err == nil
	}
	return 0, false
}

func label(text string) string {
	return fmt.Sprintf("%.*s", maxLabel, safetext.Line(text))
}
