package argocd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

type applicationSpec struct {
	Project        string            `json:"project"`
	Destination    destination       `json:"destination"`
	Source         json.RawMessage   `json:"source"`
	Sources        []json.RawMessage `json:"sources"`
	SourceHydrator struct {
		DrySource json.RawMessage `json:"drySource"`
	} `json:"sourceHydrator"`
}

// application is an Application while it is being rendered.
type application struct {
	Follower
	source.Document
	applicationSpec
	scope   source.Scope
	sources []*appSource
	details Details
}

func (f Follower) deploy(ctx context.Context, scope source.Scope, object source.Document) source.Delivery {
	app := &application{Follower: f, Document: object, scope: scope}
	if err := app.read(); err != nil {
		output := app.failed(app.At("spec"), mistyped(err), "correct the field")
		return source.Delivery{Outcome: source.Outcome{State: source.StateFailed}, Targets: []source.Target{{Output: output}}}
	}
	app.details.Cluster = app.Destination.cluster(scope)

	var output source.Output
	for _, from := range app.sources {
		rendered := app.render(ctx, from)
		output.Documents = withoutCopiesOf(output.Documents, rendered.Documents)
		output.Add(rendered)
	}
	output.Documents = slices.DeleteFunc(output.Documents, func(document source.Document) bool {
		return document.Text("metadata", "annotations", "argocd.argoproj.io/hook") == "Skip"
	})
	for i, document := range output.Documents {
		output.Documents[i].Origin.Final = document.Origin.Final || document.Origin.Renderer != "helm"
		if document.ID().Name != "" {
			app.details.Objects = append(app.details.Objects, describe(document, app.Destination.Namespace))
		}
	}
	return source.Delivery{
		Outcome: app.outcome(&output),
		Targets: []source.Target{{Cluster: app.details.Cluster, Namespace: app.Destination.Namespace, Output: output}},
	}
}

// read decodes the spec. A list of sources takes the place of a single one.
func (a *application) read() error {
	if err := a.Decode(&a.applicationSpec, "spec"); err != nil {
		return err
	}
	switch {
	case a.SourceHydrator.DrySource != nil:
		return a.addSource(a.SourceHydrator.DrySource, "spec", "sourceHydrator", "drySource")
	case len(a.Sources) == 0:
		return a.addSource(a.Source, "spec", "source")
	}
	for i, written := range a.Sources {
		if err := a.addSource(written, "spec", "sources", i); err != nil {
			return err
		}
	}
	return nil
}

func (a *application) outcome(output *source.Output) source.Outcome {
	outcome := source.Outcome{State: output.State(), Details: a.details}
	switch {
	case len(a.details.Missing) > 0:
		outcome.State, outcome.Path, outcome.Near = source.StateNoPath, a.details.Missing[0].Path, a.details.Missing[0].Near
	case outcome.State == source.StateRendered && len(output.Unrendered) > 0:
		outcome.State = source.StateUnrendered
	}
	return outcome
}

// withoutCopiesOf lets a later source replace an earlier one's objects, which is how Argo CD's users override them.
func withoutCopiesOf(earlier, later []source.Document) []source.Document {
	replaced := map[source.ID]bool{}
	for _, document := range later {
		replaced[document.ID()] = document.ID().Name != ""
	}
	return slices.DeleteFunc(earlier, func(document source.Document) bool { return replaced[document.ID()] })
}

// render picks the tool for one source. A source with neither path nor chart is there only for its files.
func (a *application) render(ctx context.Context, from *appSource) source.Output {
	switch {
	case from.Chart != "":
		return a.remoteChart(ctx, from)
	case from.Path == "":
		return source.Output{}
	case strings.Contains(from.Path, "${"):
		return a.unrendered(from.At("path"), "its path has a variable whose value is not known", false)
	}
	folder, err := a.locate(ctx, from, from.Path)
	if errors.Is(err, source.ErrNoPath) || err == nil && !folder.IsFolder() {
		a.details.Missing = append(a.details.Missing, MissingPath{
			Field: append(slices.Clone(from.field), "path"), Path: from.Path, Revision: from.TargetRevision,
			Near: nearFolder(folder), Foreign: !folder.IsFile() && folder.IsForeign(),
		})
		return reported(a.Document, a.Destination.Namespace)
	}
	if err != nil {
		return a.unrendered(from.At("repoURL"), err.Error(), true)
	}
	output := a.override(from, folder)
	if len(output.Failures) == 0 {
		output.Add(a.renderFolder(ctx, from, folder))
	}
	if a.isTopOfSideBranch(from, folder) && len(output.Documents)+len(output.Failures)+len(output.Unrendered) == 0 {
		return a.unrendered(from.At("targetRevision"), "its source is another revision of this repository", false)
	}
	output.Covered = append(output.Covered, folder)
	return output
}

// isTopOfSideBranch is true where a pipeline may keep rendered manifests, which the files at hand are not.
func (a *application) isTopOfSideBranch(from *appSource, folder source.Location) bool {
	return folder == a.File.Top() && source.IsSideBranch(from.TargetRevision)
}

func nearFolder(missing source.Location) string {
	if missing.IsFile() {
		return missing.Dir().Path
	}
	return missing.Near()
}

func (a *application) renderFolder(ctx context.Context, from *appSource, folder source.Location) source.Output {
	switch {
	case from.Plugin != nil:
		output := a.unrendered(from.At("plugin"), "it uses a plugin, and Statute runs none", false)
		output.Used = []source.Location{folder}
		return output
	case isSet(from.Helm):
		return a.localChart(ctx, from, folder)
	case isSet(from.Directory):
		return a.directory(ctx, from, folder)
	case isSet(from.Kustomize), hasKustomization(folder):
		return a.kustomize(ctx, from, folder)
	case folder.Join("Chart.yaml").IsFile():
		return a.localChart(ctx, from, folder)
	}
	return a.directory(ctx, from, folder)
}

func (a *application) locate(ctx context.Context, from *appSource, path string) (source.Location, error) {
	return locate(ctx, a.scope, a.Document, from.RepoURL, from.TargetRevision, path)
}

// substitute fills in Argo CD's build environment, and blanks any other variable as Argo CD does.
func (a *application) substitute(from *appSource, text string) string {
	// The commit is not made yet, and the two sides of a diff must agree.
	commit := strings.Repeat("f", 40)
	variables := map[string]string{
		"$":                                 "$",
		"ARGOCD_APP_NAME":                   a.ID().Name,
		"ARGOCD_APP_NAMESPACE":              a.Destination.Namespace,
		"ARGOCD_APP_PROJECT_NAME":           a.Project,
		"ARGOCD_APP_REVISION":               commit,
		"ARGOCD_APP_REVISION_SHORT":         commit[:7],
		"ARGOCD_APP_REVISION_SHORT_8":       commit[:8],
		"ARGOCD_APP_SOURCE_PATH":            from.Path,
		"ARGOCD_APP_SOURCE_REPO_URL":        from.RepoURL,
		"ARGOCD_APP_SOURCE_TARGET_REVISION": from.TargetRevision,
	}
	return os.Expand(text, func(name string) string { return variables[name] })
}

func (a *application) failed(at engine.Source, message, fix string) source.Output {
	return source.Output{Failures: []source.Failure{{
		At: at, Message: message, Fix: fix, Name: label(a.Document), Namespace: a.Destination.Namespace,
	}}}
}

func (a *application) unrendered(at engine.Source, cause string, remote bool) source.Output {
	fix := "argocd app manifests " + source.ShellWord(a.ID().Name) + " | statute eval -"
	if remote {
		fix = "pass --fetch, or --source URL=FOLDER for a checkout"
	}
	return source.Output{Unrendered: []source.Unrendered{{
		At: at, Name: label(a.Document), Cause: cause, Fix: fix, Namespace: a.Destination.Namespace, Remote: remote,
	}}}
}

// mistyped words an error of decoding without Go's types.
func mistyped(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("Argo CD cannot read %s, which is of the type %s", cmp.Or(wrong.Field, "the spec"), wrong.Value)
	}
	return err.Error()
}
