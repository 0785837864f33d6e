package argocd

import (
	"context"
	"errors"
	"io/fs"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/argocd/appset"
)

// expand generates an ApplicationSet's Applications, each of which points at the template.
func expand(ctx context.Context, scope source.Scope, set source.Document) source.Delivery {
	var spec appset.Spec
	if err := set.Decode(&spec, "spec"); err != nil {
		return expanded(set, Details{Problems: []Problem{{[]any{"spec"}, mistyped(err)}}}, source.Output{})
	}
	var output source.Output
	expansion := appset.Expand(spec, appset.Inputs{
		Clusters: func() []appset.Cluster { return registeredClusters(scope) },
		Repository: func(url, revision, folder string) (fs.FS, error) {
			// Where no Git remote says so, the folder shows that the URL is this repository's.
			_, _ = locate(ctx, scope, set, url, revision, folder)
			top, err := locate(ctx, scope, set, url, revision, "")
			if err != nil {
				return nil, &appset.UnsupportedError{Reason: err.Error()}
			}
			files, err := fs.Sub(top.Repository.FS, top.Path)
			return &recorded{FS: files, top: top, used: &output.Used}, err
		},
	})

	var details Details
	seen := map[string]bool{}
	for _, application := range expansion.Applications {
		document, err := generated(set, application)
		if err != nil {
			details.Problems = append(details.Problems, Problem{[]any{"spec", "template"}, err.Error()})
			continue
		}
		details.Objects = append(details.Objects, describe(document, ""))
		if !seen[application.Name] {
			output.Documents = append(output.Documents, document)
		}
		seen[application.Name] = true
	}
	for _, problem := range expansion.Problems {
		if _, unsupported := errors.AsType[*appset.UnsupportedError](problem.Err); !unsupported {
			details.Problems = append(details.Problems, Problem{problem.Path, problem.Error()})
			continue
		}
		output.Unrendered = append(output.Unrendered, source.Unrendered{
			At: set.At(problem.Path...), Name: label(set), Cause: problem.Error(),
			Fix: "argocd appset generate -o yaml " + source.ShellWord(set.At().File) + ", and add what it prints to the input",
		})
	}
	return expanded(set, details, output)
}

func expanded(set source.Document, details Details, output source.Output) source.Delivery {
	if len(details.Problems) > 0 {
		output.Add(reported(set, ""))
	}
	return source.Delivery{Outcome: source.Outcome{State: output.State(), Details: details}, Targets: []source.Target{{Output: output}}}
}

func generated(set source.Document, application appset.Application) (source.Document, error) {
	value, err := ast.InterfaceToValue(application.Object)
	if err != nil {
		return source.Document{}, err
	}
	if namespace := set.ID().Namespace; namespace != "" {
		value = source.With(value, ast.String(namespace), "metadata", "namespace")
	}
	document := source.Document{File: set.File, Origin: set.Origin}
	document.Origin.DeployedBy, document.Origin.Unknown = nil, nil
	document.Value, document.Locator = value, source.Under(set.Locator, "spec", "template")
	return document, nil
}

// recorded notes the files that the git generator reads, which are parameters and no manifests.
type recorded struct {
	fs.FS
	top  source.Location
	used *[]source.Location
}

func (r *recorded) ReadFile(name string) ([]byte, error) {
	file := r.top.Join(name)
	*r.used = append(*r.used, file)
	return file.ReadFile()
}
