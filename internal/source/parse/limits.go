package parse

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits are far above real use. Each is checked before it costs much memory.
const (
	// MaxDocuments bounds a whole input, and the members of any one list or map.
	MaxDocuments = 500_000
	// maxValues bounds one file.
	maxValues = 12_000_000
	maxDepth  = 200
	// maxAliased bounds the values that a file's aliases stand for. The YAML
	// library bounds only each document's.
	maxAliased = 5_000_000
	// bytesPerValue is how much of a long string counts as one value towards maxAliased.
	bytesPerValue = 16
	// maxYAMLEntries bounds one YAML document, which the library holds whole, at about 400 bytes an entry.
	maxYAMLEntries = 4_000_000
)

const tooManyItems = "more than %d items in a list or a map"

// ErrTooMany says that the files which were read together hold too many documents.
var ErrTooMany = fmt.Errorf("more than %d documents, which is the limit", MaxDocuments)

// limitError is an Error that even a template is not excused.
type limitError struct{ error }

func (e limitError) Unwrap() error { return e.error }

func (b *builder) pastLimit(at position, format string, limit int) error {
	return limitError{b.errorf(at, format+", which is the limit", limit)}
}

// checkYAMLSize estimates from its punctuation what a large file holds, since the
// library cannot be stopped in the middle of a document.
func (b *builder) checkYAMLSize() error {
	if len(b.file.text) <= maxYAMLEntries {
		return nil
	}
	at, documents := position{line: 1}, 0
	for document := range bytes.SplitSeq(b.file.text, []byte("\n---")) {
		switch documents++; {
		case documents > MaxDocuments+1: // A separator may come first or last.
			return ErrTooMany
		case occurrences(document, "\n", ",", "[", "{", "- -") > maxYAMLEntries:
			return limitError{b.errorf(at, "one YAML document has more than %d entries, which is the limit; split it, or use JSON", maxYAMLEntries)}
		case occurrences(document, "\n- ") > MaxDocuments:
			return b.pastLimit(at, tooManyItems, MaxDocuments)
		}
		at.line += uint32(occurrences(document, "\n")) + 1
	}
	return nil
}

// checkJSONSize counts a large file's lists before their items are built. It leaves syntax errors to the reading proper.
func (r *jsonReader) checkJSONSize() error {
	if occurrences(r.file.text, "},") < MaxDocuments {
		return nil
	}
	decoder := r.newDecoder()
	for r.ctx.Err() == nil {
		kind, items := decoder.StackIndex(decoder.StackDepth())
		if kind == '[' && items > MaxDocuments {
			return r.pastLimit(r.advance(int(decoder.InputOffset())), tooManyItems, MaxDocuments)
		}
		if !skim(decoder) {
			break
		}
	}
	return nil
}

// skim takes one step, which passes over the whole of a list's item.
func skim(decoder *jsontext.Decoder) bool {
	if kind, _ := decoder.StackIndex(decoder.StackDepth()); kind == '[' && decoder.PeekKind() != ']' {
		return decoder.SkipValue() == nil
	}
	_, err := decoder.ReadToken()
	return err == nil
}

func occurrences(text []byte, marks ...string) (n int) {
	for _, mark := range marks {
		n += bytes.Count(text, []byte(mark))
	}
	return n
}
