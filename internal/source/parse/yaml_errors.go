package parse

import (
	"bytes"
	"regexp"
	"strconv"
)

var (
	yamlMessage = regexp.MustCompile(`(?s)^(?:yaml: )?(?:unmarshal errors:\s*)?(?:line (\d+): )?(.*)`)
	// quotedValue and unknownAnchor match where the library's messages repeat the input.
	quotedValue   = regexp.MustCompile("(?s) [`\"].*[`\"]")
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)'`)
)

// SyntaxError restates the YAML library's error about a file, in the form of all others.
func SyntaxError(name string, err error) error { return yamlError(&File{Name: name}, 0, 0, err) }

// yamlError restates the library's error, at its own line if it gives one. That counts from below the lines above.
func yamlError(file *File, above, line int, err error) error {
	parts := yamlMessage.FindStringSubmatch(err.Error())
	if given, err := strconv.Atoi(parts[1]); err == nil {
		line = above + given
	}
	cause := quotedValue.ReplaceAllString(parts[2], "")
	if anchor := unknownAnchor.FindStringSubmatch(cause); anchor != nil {
		return unknownAnchorError(file, above, anchor[1])
	}
	return &Error{File: file.Name, Line: line, Cause: cause + yamlHints[cause]}
}

// For these the library gives the line where the map or list began, which may be well above the fault.
const checkIndentation = "; check the indentation in the lines that follow"

var yamlHints = map[string]string{
	"did not find expected key":                      checkIndentation,
	"did not find expected '-' indicator":            checkIndentation,
	"found character that cannot start any token":    "; indent with spaces, and quote a value that starts with @, % or `",
	"mapping values are not allowed in this context": "; check the indentation, and quote a value that holds a colon",
}

// unknownAnchorError finds the line, which the library does not give. It does
// not name the anchor, since a bare password that starts with * reads as an alias.
func unknownAnchorError(file *File, above int, anchor string) error {
	failure := &Error{File: file.Name, Cause: "unknown anchor; an alias needs its anchor above it in the same document, and a value that starts with * needs quotes"}
	if file.lines == nil {
		return failure
	}
	for line := above + 1; line < len(file.lines()); line++ {
		if bytes.Contains(file.line(line), []byte("*"+anchor)) {
			failure.Line = line
			break
		}
	}
	return failure
}
