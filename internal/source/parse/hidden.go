package parse

import (
	"math"
	"regexp"
)

// span is a stretch of a file that no excerpt shows. It excludes its end.
type span struct {
	from, to position
	// object is the place of the Secret, if the span is a whole one.
	object   uint32
	isObject bool
}

var endOfFile = position{math.MaxUint32, 0}

// secretInText matches what no key gives away: a password within an address, and
// a secret within a string or a comment.
var secretInText = regexp.MustCompile(`(?i)://[^/\s@"']+@|(\b(string)?data|passw(or)?d|credentials?|token|secret|api[-_]?key)\\?["']?[:=]\s*\S|/(string)?data\b.*\bvalue\b`)

// hideObject hides the whole of a map that has just been read.
func (b *builder) hideObject(m *fields) {
	for at := m.place; at < uint32(len(b.file.places)) && len(b.file.aliases) > 0; at++ {
		if anchor, ok := b.file.aliases[at]; ok {
			b.file.hideAnchor(anchor)
		}
	}
	if b.secrecy == 0 {
		b.file.secrets = append(b.file.secrets[:m.secretsBefore], span{from: m.from, to: endOfFile, object: m.place, isObject: true})
		b.hiding = true
	}
}

// text makes a string, and hides it if a Secret is written in it.
func (b *builder) text(s string, at position) value {
	if b.secrecy == 0 && !b.hiding && len(s) > len("stringData:") && embedsSecret(s) {
		b.file.secrets = append(b.file.secrets, span{from: at, to: endOfFile})
		b.hiding = true
	}
	return b.string(s)
}

// hideAnchor keeps an anchor's value out of excerpts, and those of the anchors that it refers to.
func (f *File) hideAnchor(anchor uint32) {
	if f.secretAnchors[anchor] {
		return
	}
	f.secretAnchors[anchor] = true
	for at := anchor; at < f.places[anchor].end; at++ {
		if further, ok := f.aliases[at]; ok {
			f.hideAnchor(further)
		}
	}
}

var oneField = regexp.MustCompile(`^[\s-]*"?\w+"?: +["']?[\w./${}-]+["']?,?$`)

// identifies says whether a line of a Secret holds one of the fields that name it, and nothing else.
func (f *File) identifies(secret span, text []byte, line uint32) bool {
	if !secret.isObject || !oneField.Match(text) {
		return false
	}
	for _, path := range identity {
		at, ok := secret.object, true
		for i := 0; ok && i < len(path); i++ {
			at, ok = f.field(at, checksum(path[i]))
		}
		if ok && f.places[at].line == line {
			return true
		}
	}
	return false
}
