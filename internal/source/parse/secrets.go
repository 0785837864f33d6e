package parse

import (
	"math"
	"regexp"
)

// span is a stretch of a file, which excludes its end.
type span struct{ from, to position }

var endOfFile = position{math.MaxUint32, 0}

// secretKey matches the keys whose values are never shown. It takes data in
// any kind for a Secret's, since a broken document's kind cannot be trusted.
var secretKey = regexp.MustCompile(`(?i)^((string|binary)?data|literals)$|last-applied|passw(or)?d|passphrase|credential|(token|secret|(api|private|access|secret)[-_]?key|key-data)$`)

// secretInText matches what no key gives away: a password within an address, and
// a secret within a string or a comment, such as a patch in a kustomization.
var secretInText = regexp.MustCompile(`(?i)://[^/\s@"']+@|(\b(string)?data|passw(or)?d|credentials?|token|secret|api[-_]?key)\\?["']?[:=]\s*\S|/(string)?data\b.*\bvalue\b`)

var secretText = regexp.MustCompile(`(?i)secret|passw|credential|token|\b(string)?data\b`)

// IsSecretKey says whether what is under a key must never be shown.
func IsSecretKey(name string) bool { return secretKey.MatchString(name) }

// mayHoldSecret judges a file that did not parse, by its words alone.
func mayHoldSecret(text []byte) bool { return secretText.Match(text) }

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
