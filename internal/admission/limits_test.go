package admission

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statute/statute/internal/policy"
)

func TestAnObjectOnWhichARuleRunsAwayIsLeftUnjudgedAlone(t *testing.T) {
	rule := filepath.Join(t.TempDir(), "rule.rego")
	const endless = `package statute.acme.rules.slow

kinds := ["/Service"]

deny contains "never" if {
	input.metadata.labels.slow
	some i in numbers.range(1, 100000)
	some j in numbers.range(1, 100000)
	i + j < 0
}
`
	if err := os.WriteFile(rule, []byte(endless), 0o600); err != nil {
		t.Fatal(err)
	}
	slowly := must(must(policy.Load(t.Context(), policy.Options{Sources: []string{rule}}))(t).Engine())(t)
	slow := func(name string) string {
		return strings.Replace(web, "name: web", "name: "+name+`, labels: {slow: "yes"}`, 1)
	}
	h := ready(t, documentsIn(t, platform+"\n---\n"+slow("held")), Options{Policy: Policy{Engine: slowly}})
	expect(t, ask(t, h, review(t, "", slow("new"))), "allowed\nStatute could not check this change: input/not-judged: .*")
	expect(t, ask(t, h, review(t, "", route("name: a", "{backendRefs: [{name: held, port: 80}]}"))), "allowed")
}

func TestTheWidestRouteIsCheckedWithinTheLimit(t *testing.T) {
	each := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i+10)
		}
		return strings.Join(items, ", ")
	}
	wideGateway := strings.Replace(edge, "{name: http, protocol: HTTP, port: 80}", each(64, "{name: l%[1]d, protocol: HTTP, port: 80%[1]d}"), 1)
	wide := func(name string) string {
		rules := each(16, "{matches: ["+each(8, "{path: {type: Exact, value: /%%[1]d/%d}}")+"]}")
		return strings.Replace(route("namespace: shop, name: "+name, rules), "spec: {", "spec: {hostnames: ["+each(16, "h%d.example.com")+"], ", 1)
	}
	h := ready(t, documentsIn(t, strings.Replace(platform, edge, wideGateway, 1)+"\n---\n"+wide("a")), Options{Enforce: true})
	expect(t, ask(t, h, review(t, "", wide("b"))), "allowed(\ngateway/route-shadowed: .*)+\nand \\d+ more(\nthis change touches .*)?")
}
