package kustomize

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// blame finds the step at which a build starts to fail, and the error there. With no step, the settings are at fault.
func (s *survey) blame(whole error) (*step, error) {
	errs := map[int]error{len(s.steps): whole}
	n := sort.Search(len(s.steps), func(n int) bool {
		_, errs[n] = s.run(n)
		return errs[n] != nil
	})
	if n == 0 {
		return nil, errs[0]
	}
	return s.steps[n-1], errs[n]
}

// excuse drops a step that may only lack an object which was not rendered.
func (s *survey) excuse(st *step) bool {
	if !s.partial || st == nil || st.dropped || st.field == "resources" || st.field == "components" {
		return false
	}
	if st.file.Repository != nil && len(st.file.Load(s.ctx).Failures) > 0 {
		return false
	}
	st.dropped = true
	objects := s.top.objects()
	changesOurs := func(p *patch) bool {
		return slices.ContainsFunc(objects, func(o *object) bool { return p.selects(o.written.Value) })
	}
	if st.field == "replacements" || st.field == "transformers" || st.field == "vars" || slices.ContainsFunc(st.patches, changesOurs) {
		s.renderedInPart(st)
	}
	return true
}

func (s *survey) refuse(st *step, err error) {
	if st == nil {
		s.fail(s.top.at(), "", s.reason(err), "correct the kustomization")
		return
	}
	at, key := st.at(), st.field
	if st.file.Repository != nil {
		key = strings.TrimPrefix(s.reference(st.layer, st.file), "./")
		if within, ok := s.faultIn(st); ok {
			at, key = within, "syntax"
		}
	}
	s.fail(at, key, s.reason(err), "correct it; to check, run: kustomize build "+source.ShellWord(st.layer.folder.Name()))
}

// faultIn finds the line of a step's file that does not parse or repeats a key, or of a resource that is no object.
func (s *survey) faultIn(st *step) (engine.Source, bool) {
	loaded := st.file.Load(s.ctx)
	if len(loaded.Failures) > 0 {
		return loaded.Failures[0].At, true
	}
	for _, document := range loaded.Documents {
		if st.field == "resources" && (document.Text("kind") == "" || document.Text("metadata", "name") == "") {
			return document.At("metadata", "name"), true
		}
		for _, notice := range document.Notices {
			if notice.Rule == "input/duplicate-key" {
				return notice.Source, true
			}
		}
	}
	return engine.Source{}, false
}

// Kustomize wraps a cause once for each layer, and may add the whole of an object or a patch.
var (
	outerLayers = regexp.MustCompile(`(?s)^.*(recursed (accumulation of|merging from)|couldn't make target for) path '[^']*': `)
	notAFolder  = regexp.MustCompile(`(?s)^.*accumulation err='(.*)': must build at directory.*$`)
	wrappers    = regexp.MustCompile(`accumulating (resources|components)( from '[^']*')?: |accumulateDirectory: "`)
	quotations  = regexp.MustCompile("(?s) with config: `.*`| from \\[patch: .*\\]| in object \\{.*\\}+| (in|from) (object )?map\\[.*\\]")
	stagedPaths = regexp.MustCompile(`/statute(\d+)` + room + `/?([^\s'":]*)`)
)

// reason returns the cause in one of kustomize's errors, on one line, with users' paths and no secret.
func (s *survey) reason(err error) string {
	text := outerLayers.ReplaceAllString(err.Error(), "")
	text = notAFolder.ReplaceAllString(text, "$1")
	text = quotations.ReplaceAllString(text, "")
	if strings.Contains(err.Error(), `accumulateDirectory: "`) {
		text = strings.NewReplacer(`\"`, `"`, `\n`, " ").Replace(strings.TrimSuffix(text, `"`))
	}
	text = wrappers.ReplaceAllString(text, "")
	text = stagedPaths.ReplaceAllStringFunc(text, func(staged string) string {
		match := stagedPaths.FindStringSubmatch(staged)
		for i, repository := range s.repositories {
			if fmt.Sprint(i) == match[1] {
				return repository.At(match[2]).Name()
			}
		}
		return staged
	})
	return strings.Join(strings.Fields(parse.SafeMessage(text, s.inputs...)), " ")
}
