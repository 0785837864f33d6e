package parse

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

const hidden = "(hidden)"

// Redact takes the secrets of the documents at a line out of a text about that line, whichever rule wrote it.
// Other documents' are left, or a password "postgres" would give itself away in every message about that Service.
func (f *File) Redact(line int, text string) string {
	if len(f.secrets) == 0 || len(f.Documents) == 0 || text == "" {
		return text
	}
	lineOf := func(i int) int { return f.Documents[i].Locator.Locate(nil).Line }
	last := max(0, sort.Search(len(f.Documents), func(i int) bool { return lineOf(i) > line })-1)
	if cached, ok := f.secretsAt.Load(last); ok {
		return redact(text, cached.([]string))
	}
	var documents []ast.Value
	for i := last; i >= 0 && lineOf(i) == lineOf(last); i-- {
		documents = append(documents, f.Documents[i].Value)
	}
	secrets := secretsOf(documents, false)
	f.secretsAt.Store(last, secrets)
	return redact(text, secrets)
}

// quotedInputs match where tools repeat input that they could not read, and so no document holds.
var quotedInputs = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`(://)[^/\s@"']+@`), "${1}" + hidden + "@"},
	{regexp.MustCompile(`(?s)(map\[string\]interface \{\}\{|map\[interface \{\}\]interface \{\}\{).*\}`), hidden},
	{regexp.MustCompile(`(?s)\bmap\[[^\]\s]+:.*\]`), hidden},
	{regexp.MustCompile(`(?s)\{\\?"\w+\\?":.*\}`), hidden},
	{regexp.MustCompile("(?s)(!!\\w+) `.*`"), "${1}"},
	{regexp.MustCompile(`(anchor) '.*'`), "${1}"},
	{regexp.MustCompile(`(?s)(patch: )".*"`), "${1}" + hidden},
	{regexp.MustCompile(`(?s)(invalid utf8 bytes|invalid [Yy]aml document separator|invalid document separator)\b.*`), "${1}"},
	{regexp.MustCompile(`".*"( is not a valid key name)`), hidden + "${1}"},
	{regexp.MustCompile(`(?s)(literal sources) \[.*\]`), "${1}"},
	{regexp.MustCompile(`(?s)(invalid literal source) .*(, expected key=value)`), "${1}${2}"},
}

// SafeMessage makes another tool's message fit to print. It takes out the secrets of
// the documents that the tool was given, and whatever it quotes wholesale from its input.
func SafeMessage(text string, inputs ...ast.Value) string {
	for _, quoted := range quotedInputs {
		text = quoted.pattern.ReplaceAllString(text, quoted.with)
	}
	return redact(text, secretsOf(inputs, true))
}

// secretsOf returns each secret in every form that a message may give it, longest first.
func secretsOf(documents []ast.Value, passwords bool) []string {
	var forms []string
	for _, document := range documents {
		s := stripper{passwords: passwords}
		s.anywhere(document)
		for _, secret := range s.taken {
			// A name is shown anyway, and hiding it would tell that it is a value too.
			if secret != Text(document, "metadata", "name") && secret != Text(document, "metadata", "namespace") {
				forms = append(forms, formsOf(secret)...)
			}
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(forms)
}

// shortestSecret is the length below which a value is as likely to be a word of the message.
const shortestSecret = 4

func formsOf(secret string) []string {
	quoted := strconv.Quote(secret)
	if secret == "" {
		return nil
	} else if len(secret) < shortestSecret {
		return []string{quoted, "'" + secret + "'"}
	}
	forms := []string{secret, quoted[1 : len(quoted)-1], base64.StdEncoding.EncodeToString([]byte(secret))}
	if decoded, err := base64.StdEncoding.DecodeString(secret); err == nil {
		forms = append(forms, strings.TrimSpace(string(decoded)))
	}
	for line := range strings.Lines(secret) {
		forms = append(forms, strings.TrimSpace(line))
	}
	return slices.DeleteFunc(forms, func(form string) bool { return len(form) < shortestSecret })
}

func redact(text string, secrets []string) string {
	// A mark that no secret holds, so that one replacement cannot be matched by the next.
	const mark = "\x00"
	before := text
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, secret, mark)
	}
	if text == before {
		return text
	}
	return strings.ReplaceAll(text, mark, hidden)
}
