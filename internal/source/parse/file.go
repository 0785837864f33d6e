// Package parse turns the bytes of a file into documents that know where each
// of their fields was written.
package parse

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	kubeyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/statute/statute/engine"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// File is a file that was parsed.
type File struct {
	// Name is the path as the user gave it, joined to the path below it.
	Name string
	// Named is false for a file that was found in a folder.
	Named     bool
	Documents []engine.Document
	// Notices are the findings that belong to none of the documents.
	Notices []engine.Notice

	text   []byte
	isJSON bool
	places []place
	// aliases maps the place of each alias to that of its anchor.
	aliases map[uint32]uint32
	// mergeLists holds the places of << keys whose value is a list.
	mergeLists map[uint32]bool
	// secrets are in reading order, and do not overlap.
	secrets []span
	// secretAnchors are the places of anchors that a secret refers to.
	secretAnchors map[uint32]bool
	lines         func() []int
}

// Parse reads the bytes of one file. Its name says whether it is JSON.
func Parse(ctx context.Context, name string, content []byte) (*File, error) {
	file, err := NewParser(nil, new(atomic.Int64)).Parse(ctx, name, content)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Parser reads one file after another, and lets them share values.
type Parser struct {
	*pool
	seen func(engine.Document)
	// documents counts those of all the files that are read together.
	documents *atomic.Int64
}

// NewParser returns a parser that tells seen, if it is not nil, of each document, and adds to a count of them.
func NewParser(seen func(engine.Document), documents *atomic.Int64) *Parser {
	return &Parser{newPool(), seen, documents}
}

// Parse returns the file even with an error, for Diagnose.
func (p *Parser) Parse(ctx context.Context, name string, content []byte) (*File, error) {
	file := &File{Name: name, aliases: map[uint32]uint32{}, mergeLists: map[uint32]bool{}, secretAnchors: map[uint32]bool{}}
	file.lines = sync.OnceValue(file.lineStarts)
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if err != nil {
		return file, &Error{File: name, Cause: err.Error()}
	}
	file.text = text
	file.isJSON = strings.EqualFold(filepath.Ext(name), ".json") || name == Stdin && kubeyaml.IsJSONBuffer(text)

	b := &builder{Parser: p, ctx: ctx, file: file}
	if file.isJSON {
		return file, b.readJSON()
	}
	return file, b.readYAML()
}
