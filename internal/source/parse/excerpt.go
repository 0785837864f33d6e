package parse

import (
	"bytes"
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/statute/statute/engine"
)

// A line longer than excerptWidth bytes is clipped to about that, around the field.
const (
	excerptWidth = 160
	clipMark     = "…"
)

var (
	blockField = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|(.+?)(?::\s|:$|\s+#|\s*$))`)
	flowField  = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|(.+?)(?::\s|:$|\s+#|\s*[,\]}]|\s*$))`)
)

// Excerpt returns a line, and the byte range in it of the field at a column.
// It cuts secrets out of the line, and refuses if the field is part of one.
func (f *File) Excerpt(line, column int) (text string, start, end int, ok bool) {
	whole := f.line(line)
	if column < 1 {
		column = 1 + len(whole) - len(bytes.TrimLeft(whole, " \t"))
	}
	from, to, ok := f.public(whole, position{uint32(line), uint32(column)})
	start = byteOffset(whole, column)
	if !ok || start >= to {
		return "", 0, 0, false
	}
	if secretInText.Match(whole[max(from, start-2*excerptWidth):min(to, start+2*excerptWidth)]) {
		return "", 0, 0, false
	}
	if to-from > excerptWidth {
		from = runeStart(whole, max(from, start-excerptWidth/4))
		to = runeStart(whole, min(to, from+excerptWidth))
	}

	before, field := string(whole[from:start]), string(whole[start:to])
	width := fieldWidth(field, f.lines()[line] <= f.jsonEnd || strings.ContainsAny(before, "{["))
	if from > 0 {
		before = clipMark + before
	}
	if to < len(whole) {
		field += clipMark
	}
	return before + field, len(before), len(before) + width, true
}

// line returns a line without its end or trailing blanks, or nothing if there is no such line.
func (f *File) line(number int) []byte {
	starts := f.lines()
	if number < 1 || number >= len(starts) {
		return nil
	}
	line := bytes.TrimPrefix(f.text[starts[number-1]:starts[number]], []byte("\ufeff"))
	return bytes.TrimRight(line, " \t\r\n\u0085\u2028\u2029")
}

// Within turns a place in a file that was parsed from one of this file's
// strings into a place in this file. Only in a literal block can that be more
// exact than the place of the string.
func (f *File) Within(text engine.Source, inner *File, at engine.Source) engine.Source {
	before, ok := bytes.CutSuffix(f.line(text.Line+at.Line), inner.line(at.Line))
	if ok && len(bytes.TrimLeft(before, " ")) == 0 {
		text.Line, text.Column = text.Line+at.Line, len(before)+at.Column
	}
	return text
}

// public returns the byte range of a line, around a position, that holds no secret.
func (f *File) public(line []byte, at position) (from, to int, ok bool) {
	for anchor := range f.secretAnchors {
		if f.places[anchor].line <= at.line && at.line <= f.places[f.places[anchor].end-1].line {
			return 0, 0, false
		}
	}
	next := sort.Search(len(f.secrets), func(i int) bool { return f.secrets[i].to.compare(at) > 0 })
	to = len(line)
	if next < len(f.secrets) {
		secret := f.secrets[next]
		if secret.from.compare(at) <= 0 {
			return 0, len(line), f.identifies(secret, line, at.line)
		}
		if secret.from.line == at.line {
			to = byteOffset(line, int(secret.from.column))
		}
	}
	if next > 0 && f.secrets[next-1].to.line == at.line {
		from = byteOffset(line, int(f.secrets[next-1].to.column))
		if len(bytes.TrimLeft(line[:from], " \t-")) == 0 {
			from = 0
		}
	}
	return from, to, true
}

// fieldWidth measures the key or value that a text starts with, for underlining.
func fieldWidth(text string, inFlow bool) int {
	pattern := blockField
	if inFlow {
		pattern = flowField
	}
	found := pattern.FindStringSubmatchIndex(text)
	switch {
	case found == nil:
		return len(text)
	case found[3] >= 0:
		return found[3]
	}
	return found[1]
}

func byteOffset(line []byte, column int) int {
	offset := 0
	for ; column > 1 && offset < len(line); column-- {
		_, size := utf8.DecodeRune(line[offset:])
		offset += size
	}
	return offset
}

func runeStart(line []byte, offset int) int {
	for offset > 0 && offset < len(line) && !utf8.RuneStart(line[offset]) {
		offset--
	}
	return offset
}

// lineStarts returns the offset of each line, and then of the end. It counts
// lines as the file's decoder does, or an excerpt could show the wrong one.
func (f *File) lineStarts() []int {
	starts := []int{0}
	for i, c := range string(f.text) {
		switch c {
		case '\n':
			starts = append(starts, i+1)
		case '\r', '\u0085', '\u2028', '\u2029':
			if i >= f.jsonEnd && !bytes.HasPrefix(f.text[i:], []byte("\r\n")) {
				starts = append(starts, i+utf8.RuneLen(c))
			}
		}
	}
	return append(starts, len(f.text))
}
