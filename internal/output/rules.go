package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/safetext"
)

// RuleList is the output of `statute rules -o json`.
type RuleList struct {
	APIVersion string             `json:"apiVersion"`
	Kind       string             `json:"kind"`
	Rules      []engine.Rule      `json:"rules"`
	Parameters []engine.Parameter `json:"parameters,omitempty"`
}

// NewRuleList takes rules that are sorted by id.
func NewRuleList(rules []engine.Rule, parameters []engine.Parameter) *RuleList {
	return &RuleList{APIVersion: "statute/v1", Kind: "RuleList", Rules: rules, Parameters: parameters}
}

// RulesText gives each rule a line, and then describes the parameters.
func RulesText(w io.Writer, list *RuleList, style Style) error {
	p := newPage(w, style)
	longest := 0
	for _, rule := range list.Rules {
		longest = max(longest, width(rule.ID))
	}
	for _, rule := range list.Rules {
		p.line(
			span{bold, padded(rule.ID, longest+2)},
			span{severityInk[rule.Severity], padded(string(rule.Severity), len(engine.Warning)+2)},
			span{normal, rule.Title},
		)
	}
	if len(list.Parameters) > 0 {
		p.line()
		p.line(span{bold, "Parameters"}, span{normal, ", for --set or statute.yaml"})
	}
	for _, parameter := range list.Parameters {
		name := []span{{bold, "  " + parameter.Name}}
		if parameter.Default != nil {
			name = append(name, span{normal, "=" + string(parameter.Default)})
		}
		p.line(name...)
		p.line(span{dim, "      " + oneLine(parameter.Description)})
	}
	return p.out.Flush()
}

// RuleText describes one rule.
func RuleText(w io.Writer, rule engine.Rule, style Style) error {
	p := newPage(w, style)
	p.line(heading(engine.Violation{Rule: rule.ID, Severity: rule.Severity}), span{bold, ": " + rule.Title})
	p.line()
	for line := range strings.SplitSeq(rule.Description, "\n") {
		p.line(span{normal, line})
	}
	if len(rule.Kinds) > 0 {
		p.line()
		p.line(span{bold, "Kinds: "}, span{normal, strings.Join(rule.Kinds, ", ")})
	}
	return p.out.Flush()
}

const referenceHead = "# Rules\n\n" +
	"<!-- Generated from the rules' METADATA by `statute rules -o markdown`. -->\n\n" +
	"The severity is a rule's usual one. Lack of evidence, as when an object is missing from the\n" +
	"cluster or only from the input, lowers it.\n"

// RulesMarkdown prints the rule reference. Descriptions are Markdown already.
func RulesMarkdown(w io.Writer, list *RuleList) error {
	var text strings.Builder
	text.WriteString(referenceHead)
	current := ""
	for _, rule := range list.Rules {
		if pack, _, _ := strings.Cut(rule.ID, "/"); pack != current {
			current = pack
			writePackIndex(&text, pack, list)
		}
		fmt.Fprintf(&text, "\n### %s\n\n**%s** (%s)\n\n%s\n", rule.ID, rule.Title, rule.Severity, rule.Description)
		if len(rule.Kinds) > 0 {
			fmt.Fprintf(&text, "\nKinds: %s\n", strings.Join(rule.Kinds, ", "))
		}
	}
	_, err := io.WriteString(w, safetext.Lines(text.String()))
	return err
}

func writePackIndex(text *strings.Builder, pack string, list *RuleList) {
	cell := strings.NewReplacer("|", `\|`).Replace
	fmt.Fprintf(text, "\n## %s\n\n| rule | severity | title |\n| --- | --- | --- |\n", pack)
	for _, rule := range list.Rules {
		if name, ok := strings.CutPrefix(rule.ID, pack+"/"); ok {
			fmt.Fprintf(text, "| [%s](#%s%s) | %s | %s |\n", rule.ID, pack, name, rule.Severity, cell(rule.Title))
		}
	}
	head := "\n| parameter | default | meaning |\n| --- | --- | --- |\n"
	for _, parameter := range list.Parameters {
		if !strings.HasPrefix(parameter.Name, pack+".") {
			continue
		}
		value := "none"
		if parameter.Default != nil {
			value = "`" + cell(string(parameter.Default)) + "`"
		}
		fmt.Fprintf(text, "%s| `%s` | %s | %s |\n", head, parameter.Name, value, cell(oneLine(parameter.Description)))
		head = ""
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
