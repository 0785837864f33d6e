package output

import (
	"bufio"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/safetext"
)

// Style says how text for people is shown.
type Style struct {
	Color bool
	// All unfolds repeats and healthy things.
	All bool
}

// StyleFor returns a style that has colour only on a terminal, and only without NO_COLOR.
func StyleFor(w io.Writer) Style {
	return Style{Color: isTerminal(w) && os.Getenv("NO_COLOR") == ""}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// ink is the parameter of a terminal's colour sequence.
type ink string

const (
	normal ink = ""
	bold   ink = "1"
	dim    ink = "2"
	red    ink = "1;31"
	green  ink = "1;32"
	yellow ink = "1;33"
	blue   ink = "1;34"
	cyan   ink = "1;36"
)

var severityInk = map[engine.Severity]ink{engine.Error: red, engine.Warning: yellow, engine.Info: cyan}

// span is a piece of a line in one ink.
type span struct {
	ink  ink
	text string
}

// page is the only way that text for people is written, so nothing escapes safetext.
type page struct {
	Style
	out *bufio.Writer
	// folded is set once something has been left out.
	folded bool
	// columns, unless it is 0, is where lines are cut.
	columns int
}

func newPage(w io.Writer, style Style) *page {
	return &page{Style: style, out: bufio.NewWriter(w)}
}

// line leaves errors to the writer, which keeps the first for Flush.
func (p *page) line(spans ...span) {
	var line strings.Builder
	room := p.columns
	for _, s := range spans {
		text := safetext.Line(s.text)
		if p.columns > 0 {
			text = runewidth.Truncate(text, room, "")
			room -= runewidth.StringWidth(text)
		}
		if p.Color && s.ink != normal && text != "" {
			line.WriteString("\x1b[" + string(s.ink) + "m" + text + "\x1b[0m")
		} else {
			line.WriteString(text)
		}
	}
	_, _ = p.out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
}

// room says how many of n things to show. It never hides just one, since
// saying so would take as much room.
func (p *page) room(n, limit int) int {
	if p.All || n <= limit+1 {
		return n
	}
	p.folded = true
	return limit
}

func andMore(indent string, n int) span {
	return span{dim, indent + "... and " + number(n) + " more"}
}

// count writes a number with its noun, as in "1 file" or "10,000 files".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

func number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
