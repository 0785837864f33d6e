package baseline_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/baseline"
	"github.com/statute/statute/test/testtool"
)

func missing(service string, severity engine.Severity, environments ...string) engine.Violation {
	return engine.Violation{
		Rule: "gateway/backend-not-found", Severity: severity, Path: "spec.rules[1].backendRefs[0].name",
		Resource: &engine.Ref{APIVersion: "gateway.networking.k8s.io/v1", Kind: "HTTPRoute", Namespace: "shop", Name: "web"},
		Message:  "words that may change", Key: "/Service/shop/" + service, Environments: engine.ListOf(environments...),
		Related: engine.ListOf(engine.Related{Kind: "Service", Namespace: "shop", Name: service, Missing: true}),
	}
}

func aboutFile(file string) engine.Violation {
	return engine.Violation{Rule: "input/unrendered", Severity: engine.Warning, Source: engine.Source{File: file, Line: 3}}
}

func recorded(t *testing.T, file string, violations ...engine.Violation) *baseline.Baseline {
	t.Helper()
	if err := baseline.Write(file, violations); err != nil {
		t.Fatal(err)
	}
	return testtool.Must(baseline.Read(file))
}

func TestApplyCountsWhatIsAcceptedAndWhatIsStale(t *testing.T) {
	b := recorded(t, filepath.Join(t.TempDir(), baseline.Name),
		missing("cart", engine.Error), missing("odd\n\u202e: text", engine.Error), missing("mended", engine.Error))
	report := &engine.Report{Violations: []engine.Violation{
		missing("cart", engine.Error), missing("cart", engine.Error), missing("odd\n\u202e: text", engine.Error),
	}}
	b.Apply(report, nil)
	if want := (engine.Summary{Errors: 1, Infos: 1, Baselined: 2}); report.Summary != want {
		t.Errorf("summary %+v, want %+v", report.Summary, want)
	}
	if got, want := report.Violations[1].Message, "1 of the baseline's 3 entries matched nothing in this run"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatAnEntryAccepts(t *testing.T) {
	b := recorded(t, filepath.Join(t.TempDir(), baseline.Name), missing("cart", engine.Warning, "dev", "staging"))
	for name, c := range map[string]struct {
		violation engine.Violation
		accepted  bool
	}{
		"the same":            {missing("cart", engine.Warning, "dev", "staging"), true},
		"milder and narrower": {missing("cart", engine.Info, "dev"), true},
		"another Service":     {missing("crat", engine.Warning, "dev"), false},
		"worse":               {missing("cart", engine.Error, "dev"), false},
		"spread":              {missing("cart", engine.Warning, "production"), false},
		"everywhere":          {missing("cart", engine.Warning), false},
	} {
		if got := b.Accepts([]engine.Violation{c.violation})[0]; got != c.accepted {
			t.Errorf("%s: accepted is %t", name, got)
		}
	}
}

func TestAnEntryAboutAFileHoldsForThatFileFromAnyFolder(t *testing.T) {
	top := t.TempDir()
	if err := os.Mkdir(filepath.Join(top, "a"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir(top)
	recorded(t, baseline.Name, aboutFile("./a/kustomization.yaml"))
	t.Chdir("a")
	b := testtool.Must(baseline.Read("../" + baseline.Name))
	got := b.Accepts([]engine.Violation{aboutFile("../b/kustomization.yaml"), aboutFile("kustomization.yaml")})
	if want := []bool{false, true}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVersion1(t *testing.T) {
	file := filepath.Join(t.TempDir(), baseline.Name)
	const entry = `
- rule: gateway/backend-not-found
  severity: warning
  resource: HTTPRoute.gateway.networking.k8s.io shop/web
  field: spec.rules[].backendRefs[].name
  message: `
	text := "version: 1\nfindings:" + entry + "Service shop/cart is not in the input" + entry + "Service shop/search is not in the input (in staging)"
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	got := testtool.Must(baseline.Read(file)).Accepts([]engine.Violation{
		missing("car", engine.Warning), missing("cart", engine.Error), missing("cart", engine.Warning),
		missing("search", engine.Warning), missing("search", engine.Warning, "clusters/staging"),
	})
	if want := []bool{false, true, false, false, true}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
