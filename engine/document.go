package engine

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Input is everything that one evaluation sees.
type Input struct {
	// Documents are in reading order. Of two copies of an object the later
	// wins, except that inventory never replaces what is being checked.
	Documents []Document
	// Notices are findings about files, which belong to no document.
	Notices  []Notice
	Settings Settings
	// Facts are what the caller knows of the whole input.
	Facts []Fact
}

// Fact is something that the caller knows and no object says. Policies read it as a member of data.facts[Index][Key].
type Fact struct {
	Index, Key string
	// Value is never modified, so facts may share it.
	Value ast.Value
}

// Settings are what policies see in data.params, and what the caller wants back.
type Settings struct {
	// Now is the policies' clock.
	Now time.Time
	// Namespace is given to namespaced objects that name none; "default" if empty.
	Namespace string
	// Complete says that an object missing from the input is certainly missing.
	Complete bool
	// Cluster says that the input was read from a live cluster just now.
	Cluster bool
	// UnknownKinds, each GROUP/Kind, could not be read, so their absence proves nothing.
	UnknownKinds []string
	// ClusterScoped are kinds, each GROUP/Kind, that have no namespace, besides those that packs name.
	ClusterScoped []string
	// Parameters maps PACK.KEY to a value that encoding/json could have decoded.
	Parameters map[string]any
	// Packs are the packs to run; all if empty. A user's always runs, as does one that repairs objects.
	Packs []string
	// Severities replaces the severity of every violation of a rule, by its id.
	Severities map[string]Severity
	// NoSuppress makes the suppression annotation count for nothing.
	NoSuppress bool
	// Glances asks for each resource's Glance, which only people need.
	Glances bool
	// MaxSteps, if set, is how many expressions a stage may evaluate for one subject. A subject that needs more, or
	// on which a policy runs past its time limit, is reported as input/not-judged, and the rest go on.
	MaxSteps int
	// Profile, if set, is told how long each stage and rule takes.
	Profile *Profile
}

// Document is one YAML or JSON document. A List must already be split into its items.
type Document struct {
	// Value is never modified, so documents may share parts.
	Value ast.Value
	// Locator is nil if the document came from no file.
	Locator Locator
	// Inventory documents may be referred to, but are not reported on.
	Inventory bool
	// Notices are findings about how the document is written.
	Notices []Notice
	// Facts hold while the document is in the world. An empty Key stands for its id, GROUP/Kind/NAMESPACE/NAME.
	Facts []Fact
}

// Locator finds a document's fields in its file.
type Locator interface {
	// Locate returns the place of a path, or of its nearest ancestor that
	// exists. The empty path is the document's first key.
	Locate(path Path) Source
}

// Source is a place in a file. Lines and columns count from 1; 0 is unknown.
type Source struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Template is the chart template that Helm rendered this part of the file from.
	Template string `json:"template,omitempty"`
}

// Notice is a finding about bytes or files, which no policy can see.
type Notice struct {
	// Rule is the id of the rule whose METADATA describes it.
	Rule string
	// Severity is the rule's own if empty.
	Severity Severity
	Path     Path
	Source   Source
	Message  string
	Fix      string
	// Key is as in a Violation.
	Key string
}

// Path leads from a document to a field: a string is a key, an int an index.
type Path []any

// String writes the path as in spec.rules[0].name or metadata.labels["example.com/key"].
func (p Path) String() string {
	var out strings.Builder
	for _, step := range p {
		switch step := step.(type) {
		case int:
			out.WriteString("[" + strconv.Itoa(step) + "]")
		case string:
			if strings.ContainsAny(step, "./") {
				out.WriteString("[" + strconv.Quote(step) + "]")
			} else {
				out.WriteString("." + step)
			}
		}
	}
	return strings.TrimPrefix(out.String(), ".")
}

// UnmarshalJSON reads a path as policies give it: a list of keys and indexes.
func (p *Path) UnmarshalJSON(encoded []byte) error {
	if err := json.Unmarshal(encoded, (*[]any)(p)); err != nil {
		return err
	}
	for i, step := range *p {
		if index, ok := step.(float64); ok {
			(*p)[i] = int(index)
		}
	}
	return nil
}
