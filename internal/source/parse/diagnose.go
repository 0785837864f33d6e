package parse

import (
	"bytes"
	"context"
	"errors"
	"regexp"
)

// Diagnosis is what a file that does not parse seems to be.
type Diagnosis struct {
	// TemplateLine is the line that shows it to be a template; 0 if it is none.
	TemplateLine int
	// Manifest says that it was meant to hold Kubernetes objects.
	Manifest bool
}

// Diagnose looks at what Parser.Parse returned for a file that did not parse.
func Diagnose(ctx context.Context, file *File, err error) Diagnosis {
	seems := Diagnosis{Manifest: LooksLikeManifest(file.text)}
	if before, _, found := bytes.Cut(file.text, []byte("{{")); found && failsForItsBraces(ctx, file, err) {
		seems.TemplateLine = 1 + bytes.Count(before, []byte("\n"))
	}
	return seems
}

var (
	wordAPIVersion = regexp.MustCompile(`\bapiVersion\b`)
	wordKind       = regexp.MustCompile(`\bkind\b`)
)

// LooksLikeManifest goes by a text's words alone.
func LooksLikeManifest(text []byte) bool {
	// The plain search is far quicker through a large file that is not ours.
	return bytes.Contains(text, []byte("apiVersion")) && wordAPIVersion.Match(text) && wordKind.Match(text)
}

var (
	// leadingAction is where no string of a manifest can be.
	leadingAction = regexp.MustCompile(`(?m)^\{\{`)
	actionLine    = regexp.MustCompile(`(?m)^[ \t]*\{[{%].*[}%]\}[ \t\r]*$`)
	action        = regexp.MustCompile(`\{\{.*?\}\}|\{%.*?%\}|\{\{`)
)

// failsForItsBraces tells a template from a broken file with {{ in a string, which fails the same way without them.
func failsForItsBraces(ctx context.Context, file *File, err error) bool {
	if _, pastLimit := errors.AsType[limitError](err); pastLimit {
		return false
	}
	if leadingAction.Match(file.text) {
		return true
	}
	_, without := Parse(ctx, file.Name, action.ReplaceAll(actionLine.ReplaceAll(file.text, nil), []byte("x")))
	return without == nil || without.Error() != err.Error()
}
