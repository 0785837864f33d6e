package rulebooktest

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/baseline"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/explain"
	"github.com/statute/statute/policies"
)

// bait is what a reader of messages would act on.
const bait = "${X} ENC[AES256_GCM,data:] Service shop/web is not in the input (in staging): "

// rewordedEngine has rules that give noise for every message and fix, before the evidence is weighed.
func rewordedEngine(t *testing.T) *engine.Engine {
	const file, head = "lib/result.rego", "\nof_rule(id, severity, finding) :="
	book := fstest.MapFS{}
	err := fs.WalkDir(policies.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			book[name] = &fstest.MapFile{Data: must(fs.ReadFile(policies.FS, name))(t)}
		}
		return err
	})
	text := string(must(book[file], err)(t).Data)
	if !strings.Contains(text, head) {
		t.Fatalf("%s no longer has %s", file, head)
	}
	book[file].Data = fmt.Appendf(nil, `%s%s _worded(id, severity, object.union(finding, {"message": noise, "fix": noise})) if {
		noise := concat("", [%q, crypto.md5(finding.message)])
	}`, strings.Replace(text, head, "\n_worded(id, severity, finding) :=", 1), head, bait)
	return must(engine.New(book))(t)
}

var wording = regexp.MustCompile(`"(message|fix)":"(\\.|[^"\\])*",?`)

func withoutWords(t *testing.T, value any) string {
	return wording.ReplaceAllString(string(must(json.Marshal(value))(t)), "")
}

func linesWithoutWords(t *testing.T, violations []engine.Violation) (lines []string) {
	for _, v := range violations {
		lines = append(lines, withoutWords(t, v))
	}
	return lines
}

func TestWordingDecidesNothing(t *testing.T) {
	t.Parallel()
	worded, reworded := must(sharedEngine())(t), rewordedEngine(t)
	forEachExample(t, nil, func(t *testing.T, folder string) {
		// Without --complete, severities depend on evidence.
		options := evaluate.Options{Paths: []string{folder}, Settings: settingsFor(t, folder)}
		options.Settings.Complete = false
		want, got := must(evaluate.Run(t.Context(), worded, options))(t), must(evaluate.Run(t.Context(), reworded, options))(t)
		noise := rand.New(rand.NewPCG(1, 2))
		for i := range got.Report.Violations {
			// Go words the findings about files.
			if v := &got.Report.Violations[i]; !strings.HasPrefix(v.Message, bait) {
				v.Message, v.Fix = fmt.Sprint(bait, noise.Int()), fmt.Sprint(noise.Int())
			}
		}

		if lines := difference(linesWithoutWords(t, want.Report.Violations), linesWithoutWords(t, got.Report.Violations)); lines != "" {
			t.Errorf("the violations differ:\n%s", lines)
		}
		if want.Report.Summary != got.Report.Summary {
			t.Errorf("the summary is %+v, and was %+v", got.Report.Summary, want.Report.Summary)
		}
		if d := diff.Compare(want.Report, got.Report, filepath.Clean); len(d.Introduced)+len(d.Fixed)+len(d.Changed) > 0 {
			t.Errorf("diff sees a change: %+v", d)
		}
		file := filepath.Join(t.TempDir(), baseline.Name)
		recorded := must(baseline.Read(must(file, baseline.Write(file, want.Report.Violations))(t)))(t)
		if slices.Contains(recorded.Accepts(got.Report.Violations), false) {
			t.Error("the baseline no longer accepts every violation")
		}
		for _, v := range want.Report.Violations[:min(4, len(want.Report.Violations))] {
			if v.Resource != nil && explained(t, worded, want, *v.Resource) != explained(t, worded, got, *v.Resource) {
				t.Errorf("the explanation of %s differs", v.Resource)
			}
		}
	})
}

func explained(t *testing.T, eng *engine.Engine, result *evaluate.Result, ref engine.Ref) string {
	kind := ref.Kind
	if group, _, found := strings.Cut(ref.APIVersion, "/"); found {
		kind += "." + group
	}
	name := must(explain.ParseName(strings.ReplaceAll(kind+"/"+ref.Namespace+"/"+ref.Name, "//", "/")))(t)
	e := must(explain.Explain(t.Context(), name, result.Report, result.Worlds, eng.Packs()))(t)
	return withoutWords(t, []any{e.RestsOn, e.Surveyed, e.Checklist})
}
