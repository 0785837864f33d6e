package helm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
)

const releases = "Helm releases"

// Deploy renders a release for the cluster of a scope, whose CRDs it adds to the capabilities.
func (c *Chart) Deploy(ctx context.Context, scope source.Scope, release Release) source.Output {
	if !release.Capabilities.Offline {
		release.Capabilities.APIVersions = slices.Concat(release.Capabilities.APIVersions, c.apisOf(scope, release.Values))
	}
	rendered, err := c.Render(ctx, release)
	if err != nil {
		out := release.Failed(err)
		out.Used = c.Used()
		return out
	}
	out := source.Output{Documents: rendered.Documents, Used: c.Used(), Attempts: []source.Attempt{{What: releases, Rendered: true}}}
	if rendered.Unchecked != nil {
		out.Unrendered = []source.Unrendered{c.unchecked(release, rendered.Unchecked)}
	}
	return out
}

func (c *Chart) unchecked(release Release, cause *Error) source.Unrendered {
	unchecked := source.Unrendered{
		At: cmp.Or(release.At, c.root.place("values.schema.json", 1)), Name: release.title(), OnlyUnchecked: true,
		Cause: "its chart's schema needs " + cause.Reason,
	}
	if remote, ok := errors.AsType[*fetch.Error](cause); ok {
		unchecked.Fix = replacing(remote.URL[:max(0, strings.LastIndex(remote.URL, "/"))], cause)
	}
	return unchecked
}

// replacing says how to get a source that could not be had.
func replacing(url string, cause error) string {
	flag := "--source " + source.ShellWord(url+"=FOLDER")
	if errors.Is(cause, fetch.ErrNotFetched) {
		return "run with --fetch, or name a local copy with " + flag
	}
	return "name a local copy or a mirror with " + flag
}

func (r Release) title() string { return cmp.Or(r.Title, "Helm release "+r.Name) }

// Failed is the output of a release whose chart or values gave an error.
func (r Release) Failed(err error) source.Output {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		failure = unavailable(err)
	}
	out := source.Output{Used: failure.used, Attempts: []source.Attempt{{What: releases}}}
	at, title := cmp.Or(failure.At, r.At), r.title()
	if !failure.Unrendered {
		out.Failures = []source.Failure{{
			At: at, Name: title, Key: r.Name, Namespace: r.Namespace,
			Message: fmt.Sprintf("Helm cannot render %s: %s", title, failure.Reason),
			Fix:     cmp.Or(failure.Fix, "correct the chart or its values"),
		}}
		return out
	}
	unrendered := source.Unrendered{At: at, Name: title, Namespace: r.Namespace, Cause: failure.Reason, Fix: failure.Fix, Remote: failure.Remote}
	switch remote, isRemote := errors.AsType[*fetch.Error](err); {
	case isRemote:
		unrendered.Remote, unrendered.Fix = true, replacing(remote.URL, err)
		if errors.Is(err, fetch.ErrNotFetched) {
			unrendered.Cause = "its chart was not fetched"
		}
	case errors.Is(err, source.ErrElsewhere):
		unrendered.Cause, unrendered.Remote = "its chart is in another repository", true
		unrendered.Fix = "run with --fetch, or name a checkout with --source URL=FOLDER"
	case unrendered.Fix == "":
		unrendered.Fix = "render it with all of its values and pipe the result in, as in: helm template CHART -f VALUES | statute eval -"
	}
	out.Unrendered = []source.Unrendered{unrendered}
	return out
}
