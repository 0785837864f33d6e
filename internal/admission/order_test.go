package admission

import (
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// Nobody controls the order of an apply. So if an object is fine in the end, it must never be denied on the way.
func TestNoOrderOfApplyingGetsASoundObjectDenied(t *testing.T) {
	for _, example := range []string{"shop", "traffic-policies", "outage", "fleet"} {
		t.Run(example, func(t *testing.T) {
			set := must(source.Read(t.Context(), []string{filepath.Join("../../testdata", example)}, source.Options{}))(t)
			var documents []engine.Document
			for _, file := range set.Files {
				documents = append(documents, file.Documents...)
			}
			documents = slices.DeleteFunc(documents, func(d engine.Document) bool { return parse.Text(d.Value, "metadata", "name") == "" })
			checkOrders(t, documents)
		})
	}
}

func checkOrders(t *testing.T, documents []engine.Document) {
	options := Options{Enforce: true}
	final := ready(t, documents, options).current.Load().World.Report()
	isSound := func(d engine.Document) bool {
		return !slices.ContainsFunc(final.Violations, func(v engine.Violation) bool {
			return v.Severity == engine.Error && v.Resource != nil &&
				v.Resource.Kind == parse.Text(d.Value, "kind") && v.Resource.Name == parse.Text(d.Value, "metadata", "name")
		})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		random.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
		applied := random.IntN(len(documents) + 1)
		h := ready(t, documents[:applied], options)
		for _, document := range documents[applied:] {
			if !isSound(document) {
				continue
			}
			request := review(t, "", string(must(json.Marshal(must(ast.JSON(document.Value))(t)))(t)))
			request.Namespace = ""
			if answer := ask(t, h, request); !strings.HasPrefix(answer, "allowed") {
				t.Errorf("%s %s: %s", parse.Text(document.Value, "kind"), parse.Text(document.Value, "metadata", "name"), answer)
			}
		}
	}
}

func TestAnErrorThatAnEditOfAnotherObjectWouldCureIsAWarning(t *testing.T) {
	const (
		restriction = `{apiVersion: fleet.cattle.io/v1alpha1, kind: GitRepoRestriction, metadata: {namespace: shop, name: r}, allowedRepoPatterns: [old]}`
		gitRepo     = `{apiVersion: fleet.cattle.io/v1alpha1, kind: GitRepo, metadata: {name: g}, spec: {repo: "https://git.example.com/new"}}`
		external    = `{apiVersion: v1, kind: Service, metadata: {namespace: shop, name: db}, spec: {type: ExternalName, externalName: db.example.com, ports: [{port: 80}]}}`
		opaque      = `{apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: tls}}`
	)
	h := ready(t, documentsIn(t, strings.Join([]string{platform, restriction, external, opaque}, "\n---\n")), Options{Enforce: true})
	secure := strings.Replace(edge, "protocol: HTTP,", "protocol: HTTPS, tls: {certificateRefs: [{name: tls}]},", 1)
	toItself := `{filters: [{type: RequestRedirect, requestRedirect: {scheme: http}}]}`
	for rule, request := range map[string][2]string{
		"fleet/restricted":            {"", gitRepo},
		"gateway/backend-unsupported": {"", route("name: a", "{backendRefs: [{name: db, port: 80}]}")},
		"gateway/certificate-invalid": {edge, secure},
		"gateway/redirect-loop":       {"", strings.Replace(route("name: a", toItself), "spec: {", "spec: {hostnames: [a.example.com], ", 1)},
	} {
		expect(t, ask(t, h, review(t, request[0], request[1])), "allowed\n(.*\n)*"+rule+": .*(\n.*)*")
	}
	expect(t, ask(t, h, review(t, "", route("name: a", "{backendRefs: [{kind: ConfigMap, name: db, port: 80}]}"))), "403 gateway/backend-unsupported: .*")
}

func TestRelabellingAClusterWarnsOfTheGitRepoThatLosesIt(t *testing.T) {
	cluster := func(env string) string {
		return `{apiVersion: fleet.cattle.io/v1alpha1, kind: Cluster, metadata: {namespace: shop, name: c, labels: {env: ` + env + `}}, spec: {}}`
	}
	const gitRepo = `{apiVersion: fleet.cattle.io/v1alpha1, kind: GitRepo, metadata: {namespace: shop, name: g},
 spec: {repo: "https://git.example.com/g", targets: [{clusterSelector: {matchLabels: {env: prod}}}]}}`
	h := ready(t, documentsIn(t, cluster("prod")+"\n---\n"+gitRepo), Options{})
	expect(t, ask(t, h, review(t, cluster("prod"), cluster("staging"))), "allowed\nfleet/no-target: this breaks GitRepo shop/g: .*")
}
