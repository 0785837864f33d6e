package helmrelease

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/helm"
	"github.com/statute/statute/internal/source/parse"
)

type valuesReference struct {
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	ValuesKey  string `json:"valuesKey"`
	TargetPath string `json:"targetPath"`
	Optional   bool   `json:"optional"`
	Literal    bool   `json:"literal"`
}

func (v valuesReference) key() string { return cmp.Or(v.ValuesKey, "values.yaml") }

// addValues follows Flux's order: valuesFrom, then values, and an entry with a targetPath over both.
func (r *following) addValues(ctx context.Context) error {
	inline, err := helm.ValuesAt(ctx, r.object, "spec", "values")
	if err != nil {
		return err
	}
	var targeted []helm.Values
	for i, from := range r.spec.ValuesFrom {
		layer, err := r.valuesFrom(ctx, from, r.object.At("spec", "valuesFrom", i))
		switch {
		case err != nil:
			return err
		case from.TargetPath != "":
			targeted = append(targeted, layer)
		default:
			r.release.Values = append(r.release.Values, layer)
		}
	}
	r.release.Values = slices.Concat(r.release.Values, []helm.Values{inline}, targeted)
	return nil
}

func (r *following) valuesFrom(ctx context.Context, from valuesReference, at engine.Source) (helm.Values, error) {
	holder, found := r.scope.Get(source.ID{Kind: "/" + from.Kind, Namespace: r.namespace, Name: from.Name})
	text, hasKey := textIn(holder, from.key())
	isSecret := from.Kind == "Secret"
	switch {
	case !found && from.Optional:
		r.release.MayHaveMore = true
		return helm.Values{}, nil
	case found && !hasKey && !isSecret && !from.Optional: // Something else may add keys to a Secret.
		return helm.Values{}, &helm.Error{
			Reason: fmt.Sprintf("ConfigMap %s/%s has no key %s", r.namespace, from.Name, from.key()), At: at,
			Fix: "set valuesKey to one of its keys",
		}
	case found && !hasKey && !isSecret:
		return helm.Values{}, nil
	case from.TargetPath != "" && (isSecret || !found):
		return helm.SetString(from.TargetPath+"="+helm.Hidden, at)
	case from.TargetPath != "":
		return set(from, text, holder.At("data", from.key()))
	case !hasKey || text == "" && isSecret || strings.HasPrefix(text, "ENC["):
		r.release.Incomplete = fmt.Sprintf("the values in %s %s/%s are not in the input, or are encrypted", from.Kind, r.namespace, from.Name)
		return helm.Values{}, nil
	case isSecret:
		values, err := helm.ParseValues(ctx, "", []byte(text))
		if err != nil {
			return values, &helm.Error{Reason: fmt.Sprintf("the values in Secret %s/%s are not a map in YAML", r.namespace, from.Name), At: at}
		}
		return values.Hide(at), nil
	}
	r.release.Final = r.release.Final && (holder.Origin.Final || !strings.Contains(text, "${"))
	return helm.ValuesAt(ctx, holder, "data", from.key())
}

func textIn(holder source.Document, key string) (string, bool) {
	switch {
	case holder.Kind() != "/Secret":
	case parse.Field(holder.Value, "stringData", key) != nil:
		return holder.Text("stringData", key), true
	default:
		if decoded, err := base64.StdEncoding.DecodeString(holder.Text("data", key)); err == nil && len(decoded) > 0 {
			return string(decoded), true
		}
		return "", false
	}
	return holder.Text("data", key), parse.Field(holder.Value, "data", key) != nil
}

// set reads a value as --set does, or if it is in quotes, as --set-string does.
func set(from valuesReference, text string, at engine.Source) (helm.Values, error) {
	isQuoted := slices.ContainsFunc([]string{`"`, `'`}, func(quote string) bool {
		return strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote)
	})
	switch {
	case from.Literal:
		return helm.SetLiteral(from.TargetPath+"="+text, at)
	case isQuoted:
		return helm.SetString(from.TargetPath+"="+strings.Trim(text, `"'`), at)
	}
	return helm.Set(from.TargetPath+"="+text, at)
}
