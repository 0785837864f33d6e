package admission

import (
	"os"
	"slices"
	"strings"
	"testing"

	registration "k8s.io/api/admissionregistration/v1"
	rbac "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
)

func readShipped(t *testing.T, file string, document int, into any) {
	text := string(must(os.ReadFile("../../deploy/base/" + file))(t))
	if err := yaml.UnmarshalStrict([]byte(strings.Split(text, "\n---\n")[document]), into); err != nil {
		t.Fatal(err)
	}
}

func TestTheShippedRoleAndRegistrationFollowWhatThePacksRead(t *testing.T) {
	book := starting(t, nil, Options{}).first
	var read []string
	for _, kind := range must(book.Engine.Reads(t.Context(), engine.Input{Settings: book.Settings}, false, func(string) bool { return true }))(t) {
		if kind != "/Secret" {
			read = append(read, strings.ToLower(plural(kind)))
		}
	}
	slices.Sort(read)

	var role rbac.ClusterRole
	readShipped(t, "rbac.yaml", 1, &role)
	var granted []string
	for _, rule := range role.Rules {
		for _, resource := range rule.Resources {
			granted = append(granted, rule.APIGroups[0]+"/"+resource)
		}
	}
	if slices.Sort(granted); !slices.Equal(granted, read) {
		t.Errorf("the role grants\n%v\nbut the webhook watches\n%v", granted, read)
	}

	var configuration registration.ValidatingWebhookConfiguration
	readShipped(t, "registration.yaml", 0, &configuration)
	// These change often, are Fleet's own, or only stand in for a Secret.
	asked := []string{
		"/configmaps", "fleet.cattle.io/bundles", "certificates.k8s.io/clustertrustbundles", "gateway.envoyproxy.io/envoypatchpolicies",
		"bitnami.com/sealedsecrets", "cert-manager.io/certificates", "external-secrets.io/externalsecrets",
	}
	defer func() {
		if unasked := slices.DeleteFunc(read, func(resource string) bool { return slices.Contains(asked, resource) }); len(unasked) > 0 {
			t.Errorf("a change to %v could break something, and the webhook would not be asked", unasked)
		}
	}()
	for _, entry := range configuration.Webhooks {
		for _, rule := range entry.Rules {
			for _, resource := range rule.Resources {
				asked = append(asked, rule.APIGroups[0]+"/"+resource)
				if !slices.Contains(read, rule.APIGroups[0]+"/"+resource) {
					t.Errorf("%s asks about %s, which no pack reads", entry.Name, resource)
				}
			}
		}
	}
}

func TestTheWorkloadsComponentGrantsWhatThatPackAdds(t *testing.T) {
	reads := func(options Options) []string {
		book := starting(t, nil, options).first
		return must(book.Engine.Reads(t.Context(), engine.Input{Settings: book.Settings}, false, func(string) bool { return true }))(t)
	}
	var added, granted []string
	without := reads(Options{})
	for _, kind := range reads(Options{Workloads: true}) {
		if !slices.Contains(without, kind) {
			added = append(added, strings.ToLower(plural(kind)))
		}
	}
	var patches []struct{ Value rbac.PolicyRule }
	if err := yaml.Unmarshal(must(os.ReadFile("../../deploy/workloads/rbac.yaml"))(t), &patches); err != nil {
		t.Fatal(err)
	}
	for _, patch := range patches {
		for _, resource := range patch.Value.Resources {
			granted = append(granted, patch.Value.APIGroups[0]+"/"+resource)
		}
	}
	slices.Sort(added)
	if slices.Sort(granted); !slices.Equal(granted, added) {
		t.Errorf("the component grants\n%v\nbut the pack adds\n%v", granted, added)
	}
}
