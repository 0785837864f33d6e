package kustomize

import (
	"regexp"
	"slices"
	"strings"
)

// dropIdlePatches leaves out the patches for a kind that the build does not have. Flux hands
// the same ones, with other values, to every build below an entry point, which then share a run.
// One without a target would fail, and is left out only if it may be for what was not rendered.
func (s *survey) dropIdlePatches() {
	kinds := map[string]bool{}
	for _, o := range s.top.objects() {
		kinds[o.written.Text("kind")] = true
	}
	if kinds[""] || s.hasUnread || slices.ContainsFunc(s.steps, mayChangeKinds) {
		return
	}
	isIdle := func(st *step, p *patch) bool {
		isWhole := p.merge.Text("kind") != "" && p.merge.Text("metadata", "name") != ""
		if p.target == nil {
			return isWhole && s.partial && !kinds[p.merge.Text("kind")]
		}
		return isWhole && len(st.patches) == 1 && plainKind.MatchString(p.target.Kind) && !kinds[p.target.Kind] && p.target.Name+p.target.Namespace == ""
	}
	for _, st := range s.steps {
		if len(st.patches) > 0 && !slices.ContainsFunc(st.patches, func(p *patch) bool { return !isIdle(st, p) }) {
			st.dropped = true
		}
	}
}

var plainKind = regexp.MustCompile(`^\w+$`)

func mayChangeKinds(st *step) bool {
	switch st.field {
	case "generators", "transformers", "replacements":
		return true
	case "patches":
		if options := st.layer.Patches[st.index].Options; options != nil && options.AllowKindChange {
			return true
		}
	}
	for _, p := range st.patches {
		for _, operation := range p.operations {
			if path := operation.Text("path"); path == "" || strings.HasPrefix(path, "/kind") {
				return true
			}
		}
	}
	return false
}
