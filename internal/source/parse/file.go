// Package parse turns the bytes of a file into documents that know where each
// of their fields was written.
package parse

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"sync"
	"sync/atomic"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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

	text []byte
	// jsonEnd is how many of the text's first bytes were read as JSON.
	jsonEnd int
	places  []place
	// aliases maps the place of each alias to that of its anchor.
	aliases map[uint32]uint32
	// mergeLists holds the places of << keys whose value is a list.
	mergeLists map[uint32]bool
	// secrets are in reading order, and do not overlap.
	secrets []span
	// secretAnchors are the places of anchors that a secret refers to.
	secretAnchors map[uint32]bool
	// secretsAt caches the secrets of a document for Redact, by its index.
	secretsAt sync.Map
	lines     func() []int
}

// pools let the many small texts that renderers print share their values.
var pools = sync.Pool{New: func() any { return newPool() }}

// Parse reads the bytes of one file. Its content says whether it is JSON, as for kubectl.
func Parse(ctx context.Context, name string, content []byte) (*File, error) {
	values := pools.Get().(*pool)
	defer pools.Put(values)
	file, err := (&Parser{pool: values, documents: new(atomic.Int64)}).Parse(ctx, name, content)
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
	if bytes.Contains(text, []byte("\r\r\n")) {
		// kubectl's reader drops one of the returns, and our lines must be counted as its lines are.
		text = doubledReturns.ReplaceAll(text, []byte("\n"))
	}
	file.text = text
	return file, (&builder{Parser: p, ctx: ctx, file: file}).read()
}

var doubledReturns = regexp.MustCompile(`\r+\n`)

// read follows kubectl: text that starts as JSON is JSON, unless its first or
// second value is not. From that value on, it is YAML.
func (b *builder) read() error {
	start := bytes.TrimLeft(b.file.text, " \t\r\n")
	if !bytes.HasPrefix(start, []byte("{")) && !bytes.HasPrefix(start, []byte("[")) {
		return b.readYAML()
	}
	err := b.readJSON()
	notJSON, ok := errors.AsType[mayBeYAML](err)
	if !ok {
		return err
	}
	err = b.readYAML()
	// Of two syntax errors, the later comes from the language that the file is written in.
	if notYAML, ok := errors.AsType[*Error](err); ok && notJSON.pastFirstKey && notYAML.Line <= notJSON.cause.Line {
		return notJSON.cause
	}
	return err
}
