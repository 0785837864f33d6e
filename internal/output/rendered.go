package output

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"sigs.k8s.io/yaml"

	"github.com/statute/statute/internal/safetext"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/source/plan"
)

// Rendered writes the objects of a plan's one environment, or else lists its environments. What is missing from them goes to notes.
func Rendered(w, notes io.Writer, planned *plan.Plan) error {
	said := map[string]bool{}
	notices := slices.Clone(planned.Notices)
	for _, environment := range planned.Environments {
		notices = append(notices, environment.Notices...)
	}
	for _, notice := range notices {
		message := notice.Message
		if file := planned.File(notice.Source.File); file != nil {
			message = file.Redact(notice.Source.Line, message)
		}
		if line := safetext.Line(fmt.Sprintf("%s:%d: %s [%s]", notice.Source.File, notice.Source.Line, message, notice.Rule)); !said[line] {
			said[line] = true
			fmt.Fprintln(notes, line)
		}
	}
	if len(planned.Environments) == 1 {
		return writeObjects(w, planned.Environments[0])
	}
	fmt.Fprintf(notes, "There are %d environments. Name one with --environment.\n", len(planned.Environments))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, environment := range planned.Environments {
		fmt.Fprintf(table, "%s\t%s\n", safetext.Line(environment.Name), count(len(objectsOf(environment)), "object"))
	}
	return table.Flush()
}

func objectsOf(environment *plan.Environment) []plan.Document {
	return slices.DeleteFunc(slices.Clone(environment.Documents), func(d plan.Document) bool {
		return d.Inventory && !d.Ignored || d.Text("apiVersion") == "" || d.Text("kind") == ""
	})
}

func writeObjects(w io.Writer, environment *plan.Environment) error {
	out := bufio.NewWriter(w)
	for _, object := range objectsOf(environment) {
		text, err := source.JSON(parse.WithoutSecrets(object.Value))
		if err == nil {
			text, err = yaml.JSONToYAML(text)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "---\n# %s\n%s", safetext.Line(originOf(object)), text)
	}
	return out.Flush()
}

func originOf(object plan.Document) string {
	at := object.At()
	text := fmt.Sprintf("From %s:%d", at.File, at.Line)
	if at.Template != "" && at.Template != at.File {
		text += " (" + at.Template + ")"
	}
	if object.Origin.Renderer != "" {
		text += ", rendered by " + object.Origin.Renderer
	}
	var owners []string
	for _, id := range object.Origin.DeployedBy {
		_, id, _ = strings.Cut(id, "/")
		owners = append(owners, strings.Replace(id, "/", " ", 1))
	}
	if len(owners) > 0 {
		text += ", deployed by " + strings.Join(owners, " and ")
	}
	return text
}
