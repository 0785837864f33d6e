package parse

import (
	"bytes"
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
func Diagnose(file *File, err error) Diagnosis {
	seems := Diagnosis{Manifest: LooksLikeManifest(file.text)}
	_, pastLimit := errors.AsType[limitError](err)
	if before, _, found := bytes.Cut(file.text, []byte("{{")); found && !pastLimit {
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
