package helm

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"helm.sh/helm/v4/pkg/chart/common"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/statute/statute/internal/once"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// DefaultKubeVersion is the version of the Kubernetes libraries that Statute is built with.
const DefaultKubeVersion = "1.37.0"

// Capabilities are what a chart is told of the cluster.
type Capabilities struct {
	// KubeVersion is DefaultKubeVersion if empty, and then a chart that asks for another is still rendered.
	KubeVersion string
	// APIVersions, each GROUP/VERSION or GROUP/VERSION/Kind, are served besides Kubernetes' own.
	APIVersions []string
	// Offline gives Kubernetes' own as `helm template` lists them: every version that there ever was, and no kinds.
	Offline bool
}

func (c Capabilities) forHelm() (*common.Capabilities, error) {
	version, err := common.ParseKubeVersion(cmp.Or(c.KubeVersion, DefaultKubeVersion))
	if err != nil {
		return nil, fmt.Errorf("%q is no Kubernetes version", c.KubeVersion)
	}
	own := common.DefaultVersionSet
	if !c.Offline {
		minor, _ := strconv.Atoi(version.Minor)
		own, _ = servedByMinor.Get(minor, func() (common.VersionSet, error) { return served(minor), nil })
	}
	capabilities := common.DefaultCapabilities.Copy()
	capabilities.KubeVersion, capabilities.APIVersions = *version, slices.Concat(own, c.APIVersions)
	return capabilities, nil
}

var servedByMinor once.Map[int, common.VersionSet]

// lastDefaultBeta is the last release whose new beta APIs were on by default.
const lastDefaultBeta = 23

// served lists what a cluster's discovery has by default, which is what Flux, Argo CD and Fleet give a chart.
func served(minor int) common.VersionSet {
	versions := common.VersionSet{"apiregistration.k8s.io/v1", "apiregistration.k8s.io/v1/APIService"}
	for kind, goType := range scheme.Scheme.AllKnownTypes() {
		if _, isObject := goType.FieldByName("ObjectMeta"); !isObject || strings.Contains(kind.Version, "alpha") {
			continue
		}
		object := reflect.New(goType).Interface()
		introduced, removed := 0, minor+1
		if dated, ok := object.(interface{ APILifecycleIntroduced() (int, int) }); ok {
			_, introduced = dated.APILifecycleIntroduced()
		}
		if dated, ok := object.(interface{ APILifecycleRemoved() (int, int) }); ok {
			_, removed = dated.APILifecycleRemoved()
		}
		isOff := strings.Contains(kind.Version, "beta") && (introduced == 0 || introduced > lastDefaultBeta)
		if introduced <= minor && minor < removed && !isOff {
			versions = append(versions, kind.GroupVersion().String(), kind.GroupVersion().String()+"/"+kind.Kind)
		}
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

var askedAPI = regexp.MustCompile(`APIVersions\.Has\s+"([^"/]+\.[^"/]+/[^"]+)"`)

// lackedAPIs lists the APIs of other projects that a template asks for and the cluster is not known to have.
func lackedAPIs(template []byte, known []string) (lacked []string) {
	for _, found := range askedAPI.FindAllSubmatch(template, -1) {
		api := string(found[1])
		if group, _, _ := strings.Cut(api, "/"); !scheme.Scheme.IsGroupRegistered(group) && !slices.Contains(known, api) {
			lacked = append(lacked, api)
		}
	}
	return lacked
}

// apiTexts joins a chart's templates and values, if any template reads Capabilities.APIVersions.
func (p *part) apiTexts() []byte {
	var texts [][]byte
	reads := false
	for each := range p.all {
		values, _ := each.file("values.yaml")
		texts = append(texts, values)
		for _, template := range each.loaded.Templates {
			texts = append(texts, template.Data)
			reads = reads || bytes.Contains(template.Data, []byte(".APIVersions"))
		}
	}
	if !reads {
		return nil
	}
	return bytes.Join(texts, nil)
}

const gatewayAPI = "gateway.networking.k8s.io"

// standardGatewayAPI is what a cluster with a Gateway has, though its CRDs are seldom in the input.
var standardGatewayAPI = []string{"v1", "v1/Gateway", "v1/GatewayClass", "v1/HTTPRoute", "v1/GRPCRoute", "v1beta1", "v1beta1/ReferenceGrant"}

// apisOf lists the environment's APIs in the groups that the chart or its values
// name. Leaving out the rest keeps a new CRD from making every release render again.
func (c *Chart) apisOf(scope source.Scope, layers []Values) (apis []string) {
	if c.apiTexts == nil {
		return nil
	}
	var given []byte
	for _, layer := range layers {
		given = fmt.Append(given, layer.tree)
	}
	named := map[string]bool{}
	isNamed := func(group string) bool {
		if _, ok := named[group]; !ok {
			named[group] = bytes.Contains(c.apiTexts, []byte(group)) || bytes.Contains(given, []byte(group))
		}
		return named[group]
	}
	for _, crd := range scope.List("apiextensions.k8s.io/CustomResourceDefinition") {
		if group := crd.Text("spec", "group"); isNamed(group) {
			for _, version := range servedVersions(crd) {
				apis = append(apis, group+"/"+version, group+"/"+version+"/"+crd.Text("spec", "names", "kind"))
			}
		}
	}
	if isNamed(gatewayAPI) && !slices.Contains(apis, gatewayAPI+"/v1/Gateway") && len(scope.List(gatewayAPI+"/Gateway")) > 0 {
		for _, api := range standardGatewayAPI {
			apis = append(apis, gatewayAPI+"/"+api)
		}
	}
	slices.Sort(apis)
	return slices.Compact(apis)
}

func servedVersions(crd source.Document) (names []string) {
	if versions, ok := parse.Field(crd.Value, "spec", "versions").(*ast.Array); ok {
		versions.Foreach(func(version *ast.Term) {
			if parse.Field(version.Value, "served") == ast.Boolean(true) {
				names = append(names, parse.Text(version.Value, "name"))
			}
		})
	}
	return names
}
