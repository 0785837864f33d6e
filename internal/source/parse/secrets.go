package parse

import (
	"regexp"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// This file says what is secret. In a Secret that is everything but the few
// fields that name it, so a value stays hidden wherever a slip has put it.

var (
	secretKind      = regexp.MustCompile(`(?i)^secrets?(generator)?$`)
	secretGenerator = regexp.MustCompile(`(?i)^secret.?generators?$`)
	secretPointer   = regexp.MustCompile(`^/?(data|stringData)\b`)
	// passwordKey matches the keys that hold a secret in any kind of document.
	passwordKey = regexp.MustCompile(`(?i)last-applied|passw(or)?d|passphrase|credential|(token|secret|(api|private|access|secret)[-_]?key|key-data)$`)
	// dataKey takes data in any kind for a Secret's, since a broken document's kind cannot be trusted.
	dataKey = regexp.MustCompile(`(?i)^((string|binary)?data|literals)$`)
)

// IsSecretKey says whether what is under a key must never be shown in a source line.
func IsSecretKey(name string) bool {
	return dataKey.MatchString(name) || secretGenerator.MatchString(name) || passwordKey.MatchString(name)
}

// tellingKeys are the keys of which isSecretObject needs one.
var tellingKeys = map[string]bool{"kind": true, "stringData": true, "op": true}

// identity lists the fields of a Secret that may be shown.
var identity = [][]string{
	{"apiVersion"}, {"kind"}, {"type"}, {"name"}, {"op"}, {"path"},
	{"metadata", "name"}, {"metadata", "generateName"}, {"metadata", "namespace"},
}

func isSecretKind(kind ast.Value) bool {
	text, _ := kind.(ast.String)
	return len(text) >= len("secret") && secretKind.MatchString(string(text))
}

// isSecretObject says whether a map is a Secret, however badly written, or a
// JSON patch of one's data. A reference such as {kind: Secret, name: a} is not.
func isSecretObject(v ast.Value) bool {
	has := func(key string) bool { return Field(v, key) != nil }
	switch kind := Field(v, "kind"); {
	case has("stringData"):
		return true
	case kind == nil:
		return has("op") && secretPointer.MatchString(Text(v, "path"))
	case isSecretKind(kind):
		return has("metadata") || has("data") || has("apiVersion") && !has("name")
	}
	// Without its ---, a Secret leaves its data to the next object.
	return has("data") && has("metadata") && Text(v, "kind") != "ConfigMap"
}

// embedsSecret says whether a string holds a Secret or a patch of one, as a kustomization's may.
func embedsSecret(text string) bool {
	has := func(part string) bool { return strings.Contains(text, part) }
	return has("stringData:") || has(`"stringData"`) || has("/stringData") ||
		has("kind: Secret") && (has(" data:") || has("\ndata:")) ||
		has(`"Secret"`) && has(`"data"`) ||
		has("/data") && (has("op: ") || has(`"op"`))
}
