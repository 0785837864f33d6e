package helm

import (
	"path"
	"slices"
	"strings"

	chart "helm.sh/helm/v4/pkg/chart/v2"

	"github.com/statute/statute/engine"
)

// instance is a copy of a chart for one render, in which Helm drops and renames subcharts.
type instance struct {
	chart *chart.Chart
	part  *part
}

func (p *part) instantiate() *instance {
	copied, metadata := *p.loaded, *p.loaded.Metadata
	copied.Metadata, copied.Values = &metadata, clone(p.loaded.Values)
	metadata.Dependencies = slices.Clone(metadata.Dependencies)
	for i, dependency := range metadata.Dependencies {
		metadata.Dependencies[i] = new(*dependency)
	}
	copied.SetDependencies()
	for _, child := range p.children {
		copied.AddDependency(child.instantiate().chart)
	}
	return &instance{&copied, p}
}

// children are the subcharts that are enabled, under their aliases.
func (in *instance) children() (children []*instance) {
	for _, child := range in.chart.Dependencies() {
		// Helm copies a chart to rename it, but the copy has the same files.
		i := slices.IndexFunc(in.part.children, func(p *part) bool { return p.loaded.Raw[0] == child.Raw[0] })
		children = append(children, &instance{child, in.part.children[i]})
	}
	return children
}

// find returns the chart and the file that Helm calls by a name such as shop/charts/db/templates/service.yaml.
func (in *instance) find(name string) (*part, string) {
	name = strings.TrimPrefix(name, in.chart.Name()+"/")
	for _, child := range in.children() {
		if strings.HasPrefix(name, "charts/"+child.chart.Name()+"/") {
			return child.find(strings.TrimPrefix(name, "charts/"))
		}
	}
	return in.part, name
}

// place is a line of one of the chart's files, or nothing if the user cannot edit it.
func (p *part) place(name string, line int) engine.Source {
	if p.dir == "" {
		return engine.Source{}
	}
	return engine.Source{File: path.Join(p.dir, name), Line: line}
}
