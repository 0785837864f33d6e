package output

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"

	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/safetext"
)

var (
	//go:embed html/page.html
	htmlPage string
	//go:embed html/page.css
	htmlStyle string
	//go:embed html/model.js
	htmlModel string
	//go:embed html/graph.js
	htmlGraph string
	//go:embed html/details.js
	htmlDetails string
	//go:embed html/page.js
	htmlControls string
)

func writeHTML(w io.Writer, e *Evaluation) error {
	content, err := newHTMLContent(e, nil)
	if err != nil {
		return err
	}
	return content.write(w)
}

// DiffHTML prints the page of what a change does. The resources on it are those after the change.
func DiffHTML(w io.Writer, d *diff.Diff, after *Evaluation) error {
	content, err := newHTMLContent(after, d)
	if err != nil {
		return err
	}
	return content.write(w)
}

// write prints one page that needs nothing else. Users' text is only in its JSON, which the script shows as text.
func (content *htmlContent) write(w io.Writer) error {
	page, err := template.New("page").Parse(htmlPage)
	if err != nil {
		return err
	}
	// Marshal escapes <, so that nothing in the JSON can close its element.
	encoded, err := json.Marshal(content)
	if err != nil {
		return err
	}
	script := htmlModel + htmlGraph + htmlDetails + htmlControls
	return page.Execute(w, struct {
		Policy          string
		Style           template.CSS
		Content, Script template.JS
	}{
		Policy:  "default-src 'none'; img-src data:; style-src " + hashSource(htmlStyle) + "; script-src " + hashSource(script),
		Style:   template.CSS(htmlStyle),
		Content: template.JS(safetext.Encoded(encoded)),
		Script:  template.JS(script),
	})
}

// hashSource lets a Content-Security-Policy allow this text and no other.
func hashSource(text string) string {
	digest := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}
