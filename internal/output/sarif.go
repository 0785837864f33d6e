package output

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/finding"
	"github.com/statute/statute/internal/safetext"
	"github.com/statute/statute/internal/source/parse"
)

// GitHub refuses a run of more results than this, or a file over 10 MB once gzipped.
// All but users' own text compresses to little, so that is what gets a budget.
const (
	sarifMaxResults     = 25_000
	sarifMaxText        = 8_000_000
	sarifMaxDescription = 1024
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	homePage    = "https://github.com/statute/statute"
)

var sarifLevels = map[engine.Severity]string{engine.Error: "error", engine.Warning: "warning", engine.Info: "note"}

func writeSARIF(w io.Writer, e *Evaluation) error {
	rules, err := e.Rules()
	if err != nil {
		return err
	}
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: sarifResults(e.Report.Violations, e.Style.All)}
	run.Tool.Driver = sarifDriver{Name: "Statute", Version: e.Version, InformationURI: homePage}
	indexes := map[string]*int{}
	for i, rule := range rules {
		run.Tool.Driver.Rules, indexes[rule.ID] = append(run.Tool.Driver.Rules, describeInSARIF(rule)), &i
	}
	for i, result := range run.Results {
		run.Results[i].RuleIndex = indexes[result.RuleID]
	}

	invocation := sarifInvocation{ExecutionSuccessful: true}
	if left := len(e.Report.Violations) - len(run.Results); left > 0 {
		text := "The " + number(left) + " least severe violations are left out to keep within GitHub's limits; --all keeps them."
		invocation.Notifications = []sarifNotification{{Level: "warning", Message: sarifText{text}}}
	}
	run.Invocations = []sarifInvocation{invocation}
	return JSON(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func describeInSARIF(rule engine.Rule) sarifRule {
	pack, _, _ := strings.Cut(rule.ID, "/")
	description := cmp.Or(rule.Description, rule.Title)
	described := sarifRule{
		ID:               rule.ID,
		ShortDescription: sarifText{clipped(rule.Title, sarifMaxDescription)},
		FullDescription:  sarifText{clipped(oneLine(description), sarifMaxDescription)},
		Help:             sarifText{description},
	}
	described.DefaultConfiguration.Level = sarifLevels[rule.Severity]
	described.Properties.Tags = []string{pack}
	return described
}

func clipped(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("...")], "") + "..."
}

// sarifResults keeps the worst violations that fit, or all.
func sarifResults(violations []engine.Violation, all bool) []sarifResult {
	violations = slices.Clone(violations)
	slices.SortStableFunc(violations, func(a, b engine.Violation) int { return b.Severity.Rank() - a.Severity.Rank() })
	results, spent := []sarifResult{}, 0
	repeats := map[finding.Identity]int{}
	for _, v := range violations {
		id := finding.Identify(v)
		repeats[id]++
		digest := sha256.Sum256(fmt.Appendf(nil, "%q", []string{id.Rule, id.Resource, id.File, id.Field, id.Key}))

		location := locateInSARIF(v)
		result := sarifResult{
			RuleID:              v.Rule,
			Level:               sarifLevels[v.Severity],
			Message:             sarifText{sarifMessage(v)},
			Locations:           []sarifLocation{location},
			PartialFingerprints: map[string]string{"statuteFinding/v1": fmt.Sprintf("%x:%d", digest[:16], repeats[id])},
		}
		spent += len(result.Message.Text) + len(location.Physical.Artifact.URI) + len(v.Path)
		if !all && (len(results) == sarifMaxResults || spent > sarifMaxText) {
			break
		}
		results = append(results, result)
	}
	return results
}

var (
	sarifPlaceholders = strings.NewReplacer("{", "{{", "}", "}}")
	sarifLinks        = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// sarifMessage escapes what SARIF reads even in plain text: {0} is a placeholder, and [text](target) a link.
func sarifMessage(v engine.Violation) string {
	text := statement(v)
	if v.Resource != nil {
		text = v.Resource.String() + ": " + text
	}
	text = safetext.Line(text) + prefixed("\nFix: ", safetext.Line(v.Fix))
	if strings.Contains(text, "](") {
		text = sarifLinks.Replace(text)
	}
	return sarifPlaceholders.Replace(text)
}

func locateInSARIF(v engine.Violation) sarifLocation {
	at := inRepository(v.Source)
	// GitHub refuses a result that names no file.
	uri := url.URL{Path: cmp.Or(at.File, map[string]string{parse.Stdin: "stdin"}[v.Source.File], "cluster")}
	if filepath.IsAbs(at.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(at.File, "/")
	}
	var location sarifLocation
	location.Physical.Artifact.URI = uri.String()
	location.Physical.Region = sarifRegion{StartLine: max(at.Line, 1), StartColumn: at.Column}
	if v.Resource != nil {
		name := v.Resource.String() + prefixed(" ", v.Path)
		location.Logical = []sarifLogicalLocation{{FullyQualifiedName: safetext.Line(name), Kind: "resource"}}
	}
	return location
}
