package fleet

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/helm"
	"github.com/statute/statute/internal/source/parse"
)

const (
	// labelPrefix starts a value that Fleet replaces with one of the cluster's labels.
	labelPrefix = "global.fleet.clusterLabels."
	// noValue is what a template prints for `index` of a key that is not there.
	noValue = "<no value>"
)

// preprocessor fills in a variant's values for one cluster.
type preprocessor struct {
	*variant
	cluster *cluster
	faults  []TemplateFault
}

// preprocess returns nil if a template fails. For a cluster that is only assumed,
// templates are checked and left in, where they read as values that are not known.
func (p *preprocessor) preprocess(ctx context.Context) map[string]any {
	values, _ := mapText(nil, p.values.merged(), p.replaceLabel).(map[string]any)
	if p.Helm.DisablePreProcess {
		return values
	}
	var expanded map[string]any
	if err := p.expand(ctx, asYAML(values), &expanded); err != nil {
		p.blame(ctx, values, err)
		return nil
	}
	p.noteBlanks(values, expanded)

	templates := p.templateValues.merged()
	for _, key := range slices.Sorted(maps.Keys(templates)) {
		var value any
		text, _ := templates[key].(string)
		if err := p.expand(ctx, text, &value); err != nil {
			p.fail(p.templateValues.option(engine.Path{key}), err)
			return nil
		}
		if value == nil && !p.cluster.isKnown() {
			value = text
		}
		expanded[key] = value
	}
	return expanded
}

func (p *preprocessor) replaceLabel(path engine.Path, text string) string {
	label, ok := strings.CutPrefix(text, labelPrefix)
	if !ok {
		return text
	}
	if _, inList := path[len(path)-1].(int); inList {
		return text
	}
	if p.cluster.assumed {
		return "${ .ClusterLabels." + label + " }"
	}
	value, ok := p.cluster.Labels[label]
	if !ok {
		p.faults = append(p.faults, TemplateFault{Path: p.values.option(path), Cluster: p.cluster.id(), Lacks: ".ClusterLabels." + label})
	}
	return value
}

var errNotYAML = errors.New("what it gives is not YAML")

// expand runs a template, and reads what it gives as YAML.
func (p *preprocessor) expand(ctx context.Context, text string, into any) error {
	text, err := p.run(ctx, text)
	if err != nil {
		return err
	}
	if yaml.Unmarshal([]byte(text), into) != nil && p.cluster.isKnown() {
		return errNotYAML // The library's error would quote the values.
	}
	return nil
}

func (p *preprocessor) run(ctx context.Context, text string) (string, error) {
	if !strings.Contains(text, "${") {
		return text, nil
	}
	template, err := helm.ParseTemplate(ctx, text, "${", "}")
	if err != nil || p.cluster.assumed || p.cluster.declared && beyondLabels.MatchString(text) {
		return text, err
	}
	c := p.cluster
	return template.Run(map[string]any{
		"ClusterName": c.Name, "ClusterNamespace": c.Namespace, "ClusterValues": mapText(nil, c.templateValues, keep),
		"ClusterLabels": asDict(c.Labels), "ClusterAnnotations": asDict(c.Annotations),
	})
}

func keep(_ engine.Path, text string) string { return text }

// asDict gives the type that Sprig's functions take.
func asDict(texts map[string]string) map[string]any {
	dict := make(map[string]any, len(texts))
	for key, text := range texts {
		dict[key] = text
	}
	return dict
}

// blame finds the values at fault, since Fleet runs all of them as one template.
func (p *preprocessor) blame(ctx context.Context, values map[string]any, whole error) {
	before := len(p.faults)
	mapText(nil, values, func(path engine.Path, text string) string {
		if _, err := p.run(ctx, text); err != nil {
			p.fail(p.values.option(path), err)
		}
		return text
	})
	if len(p.faults) == before {
		p.fail(p.values.option(nil), whole)
	}
}

var (
	templatePlace = regexp.MustCompile(`^template: [^ ]* (executing "[^"]*" )?`)
	missingKey    = regexp.MustCompile(`at <(.*)>: (map has no entry for key|nil pointer evaluating)`)
	beyondLabels  = regexp.MustCompile(`\.Cluster(Name|Values|Annotations)`)
	indexedKey    = regexp.MustCompile(`index (\.Cluster\w+) "([^"]+)"`)
)

func (p *preprocessor) fail(path engine.Path, err error) {
	fault := TemplateFault{Path: path, Error: templatePlace.ReplaceAllString(err.Error(), "")}
	if !p.cluster.assumed {
		fault.Cluster = p.cluster.id()
	}
	if found := missingKey.FindStringSubmatch(fault.Error); found != nil && strings.HasPrefix(found[1], ".Cluster") {
		fault.Lacks = found[1]
	}
	p.faults = append(p.faults, fault)
}

// noteBlanks finds where `index` was asked for something that the cluster lacks, which is no error to Fleet.
func (p *preprocessor) noteBlanks(written, expanded map[string]any) {
	mapText(nil, expanded, func(path engine.Path, text string) string {
		if template, _ := parse.DecodedAt(written, path).(string); strings.Contains(text, noValue) && !strings.Contains(template, noValue) {
			lacks := ""
			if found := indexedKey.FindStringSubmatch(template); found != nil {
				lacks = found[1] + "." + found[2]
			}
			p.faults = append(p.faults, TemplateFault{Path: p.values.option(path), Cluster: p.cluster.id(), Lacks: cmp.Or(lacks, template)})
		}
		return text
	})
}
