package flux

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

type postBuild struct {
	Substitute         map[string]string
	SubstituteFrom     []reference
	SubstituteStrategy string
}

// variables are those of one Kustomization. One whose value is not known stands for itself, as ${NAME}.
type variables struct {
	values map[string]string
	// open says that a source of them is not in the input, so any name may be defined.
	open bool
}

func placeholder(name string) string { return "${" + name + "}" }

func (k *kustomization) variables() variables {
	v := variables{values: map[string]string{}}
	for _, ref := range k.PostBuild.SubstituteFrom {
		from, exists := k.scope.Get(source.ID{Kind: "/" + ref.Kind, Namespace: k.object.ID().Namespace, Name: ref.Name})
		var content struct{ Data, StringData map[string]string }
		if !exists || from.Decode(&content) != nil || len(from.Origin.Unknown) > 0 {
			v.open = true
		}
		for _, data := range []map[string]string{content.Data, content.StringData} {
			for name, value := range data {
				if ref.Kind == "Secret" || strings.HasPrefix(value, "ENC[") {
					value = placeholder(name)
				}
				v.values[name] = value
			}
		}
	}
	maps.Copy(v.values, k.PostBuild.Substitute)
	for name, value := range k.scope.Settings().Variables {
		if known, isDefined := v.values[name]; !isDefined || strings.Contains(known, "${") {
			v.values[name] = value
		}
	}
	return v
}

var variableName = regexp.MustCompile(`^[_[:alpha:]][_[:alpha:][:digit:]]*$`)

// substitute does postBuild, which Flux skips if there is not one variable.
func (k *kustomization) substitute(ctx context.Context, out *source.Output) {
	var v variables
	if k.PostBuild != nil {
		v = k.variables()
	}
	isOn := len(v.values) > 0 || v.open || k.PostBuild != nil && k.PostBuild.SubstituteStrategy == "Always"
	fail := func(at engine.Source, key, reason, fix string) {
		out.Documents, out.Failures = nil, append(out.Failures, source.Failure{
			At: at, Key: key, Name: k.name(), Namespace: k.TargetNamespace, Message: "Flux cannot substitute the variables: " + reason, Fix: fix,
		})
	}
	for _, name := range slices.Sorted(maps.Keys(v.values)) {
		if !variableName.MatchString(name) && len(out.Documents) > 0 {
			fail(k.object.At("spec", "postBuild", "substitute", name), name, fmt.Sprintf("%q is no valid name for one", name), "use only letters, digits and _")
		}
	}
	for i := range out.Documents {
		document := &out.Documents[i]
		uses := k.expander.usesIn(document.Value)
		if len(uses) == 0 || isExempt(*document) {
			document.Origin.Final = true
			continue
		}
		if k.mayBeMutated() {
			v.open, isOn = true, true
		}
		if !isOn {
			document.Origin.Final, document.Unsubstituted = true, k.neededBy(uses)
		} else if err := k.fillIn(ctx, document, v, uses); err != nil {
			fail(document.At(firstUnparsed(uses)...), document.ID().String(), parse.SafeMessage(err.Error(), document.Value),
				"write $${...} for text that is no variable, or annotate the object with "+optOut+": disabled")
			return
		}
	}
}

const optOut = "kustomize.toolkit.fluxcd.io/substitute"

func isExempt(document source.Document) bool {
	return document.Text("metadata", "labels", optOut) == "disabled" || document.Text("metadata", "annotations", optOut) == "disabled"
}

// mayBeMutated says whether the cluster has a webhook that may add variables to a Kustomization.
func (k *kustomization) mayBeMutated() bool {
	for _, configuration := range k.scope.List("admissionregistration.k8s.io/MutatingWebhookConfiguration") {
		var content struct {
			Webhooks []struct {
				Rules []struct{ Resources []string }
			}
		}
		_ = configuration.Decode(&content) // A field of the wrong type is the schema's to report.
		for _, webhook := range content.Webhooks {
			for _, rule := range webhook.Rules {
				if slices.Contains(rule.Resources, "kustomizations") {
					return true
				}
			}
		}
	}
	// The usual one comes from a chart, which may not be at hand.
	_, hasChart := k.scope.Get(source.ID{Kind: "helm.toolkit.fluxcd.io/HelmRelease", Namespace: "flux-system", Name: "kustomize-mutating-webhook"})
	return hasChart
}

func (k *kustomization) fillIn(ctx context.Context, document *source.Document, v variables, uses []use) error {
	isFinal, undefined := true, map[string]bool{}
	value, err := k.expander.expand(ctx, document.Value, func(name string) (string, bool) {
		value, isDefined := v.values[name]
		switch {
		case isDefined:
		case v.open:
			value = placeholder(name)
		default:
			undefined[name] = true
		}
		isFinal = isFinal && !strings.Contains(value, "${")
		return strings.ReplaceAll(value, "\n", ""), true
	})
	switch {
	case err == nil:
		document.Value, document.Origin.Final = value, isFinal
	case isFinal || !errors.Is(err, errResult):
		return err
	}
	for _, variable := range k.neededBy(uses) {
		if undefined[variable.Name] {
			document.Variables = append(slices.Clip(document.Variables), variable)
			// What follows from the blank is no second finding.
			document.Origin.Unknown = append(slices.Clip(document.Origin.Unknown), variable.Path)
		}
	}
	return nil
}

func (k *kustomization) neededBy(uses []use) (needed []source.Variable) {
	by := k.object.ID().String()
	for _, use := range uses {
		for _, name := range use.withoutDefault() {
			needed = append(needed, source.Variable{Name: name, Path: use.path, By: by})
		}
	}
	return needed
}

var variableUse = regexp.MustCompile(`\$\$|\$\{(\w+)(:?[-=+])?`)

// withoutDefault returns the names of the variables that the text needs.
func (u use) withoutDefault() (names []string) {
	for _, match := range variableUse.FindAllStringSubmatch(u.text, -1) {
		if match[1] != "" && match[2] == "" && !slices.Contains(names, match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}

// firstUnparsed returns the path of the text that envsubst refuses, or else of the first.
func firstUnparsed(uses []use) engine.Path {
	for _, use := range uses {
		if _, err := envsubst.Parse(use.text); err != nil {
			return use.path
		}
	}
	return uses[0].path
}
