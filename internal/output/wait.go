package output

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/statute/statute/internal/wait"
)

// WaitDisplay shows a wait: on a terminal as a tree that is drawn again, and elsewhere as a line for each change.
type WaitDisplay struct {
	w     io.Writer
	style Style
	// size returns the terminal's. It is nil where there is none.
	size func() (columns, rows int)
	// drawn counts the lines of the tree that is on screen.
	drawn int
	// said is the last line about each object.
	said map[string]string
}

// NewWaitDisplay returns one that has shown nothing.
func NewWaitDisplay(w io.Writer, style Style) *WaitDisplay {
	d := &WaitDisplay{w: w, style: style, said: map[string]string{}}
	if isTerminal(w) {
		d.size = func() (int, int) {
			columns, rows, _ := term.GetSize(int(w.(*os.File).Fd()))
			// A terminal that does not know its size says 0.
			return cmp.Or(columns, 80), cmp.Or(rows, 24)
		}
	}
	return d
}

// Show brings the display up to date. A failure to write shows in End.
func (d *WaitDisplay) Show(progress wait.Progress) {
	if d.size != nil {
		d.redraw(progress)
		return
	}
	p := newPage(d.w, d.style)
	stamp := span{dim, padded(progress.Elapsed.Truncate(time.Second).String(), 7)}
	if d.isNews("", progress.Obstacle) && progress.Obstacle != "" {
		p.line(stamp, span{normal, progress.Obstacle})
	}
	d.changes(p, stamp, progress.Targets, "")
	_ = p.out.Flush()
}

func (d *WaitDisplay) isNews(about, line string) bool {
	isNews := d.said[about] != line
	d.said[about] = line
	return isNews
}

func (d *WaitDisplay) changes(p *page, stamp span, nodes []wait.Node, indent string) {
	for _, node := range nodes {
		if d.isNews(node.ID, fmt.Sprint(node.State, node.Why)) {
			p.line(append([]span{stamp, {normal, indent}}, awaited(node)...)...)
		}
		if d.isNews(node.ID+" event", node.Event) && node.Event != "" {
			p.line(stamp, span{normal, indent + "  "}, span{yellow, "Warning"}, span{normal, " on " + node.Ref.String() + ": " + node.Event})
		}
		d.changes(p, stamp, node.Below[:p.room(len(node.Below), unhealthyChildren)], indent+"  ")
	}
}

func (d *WaitDisplay) redraw(progress wait.Progress) {
	columns, rows := d.size()
	var tree bytes.Buffer
	p := newPage(&tree, d.style)
	// A line that wrapped or scrolled away could not be erased.
	p.columns = columns - 1
	p.line(span{bold, "Waiting: " + readyCount(progress)}, span{dim, " (" + progress.Elapsed.Truncate(time.Second).String() + prefixed("; ", progress.Obstacle) + ")"})
	p.stillAwaited(progress.Targets)
	_ = p.out.Flush()
	lines := strings.SplitAfter(strings.TrimSuffix(tree.String(), "\n"), "\n")
	lines = lines[:min(len(lines), max(rows-1, 1))]
	fmt.Fprint(d.w, d.erasure(), strings.TrimSuffix(strings.Join(lines, ""), "\n"), "\n")
	d.drawn = len(lines)
}

func (d *WaitDisplay) erasure() string {
	if d.drawn == 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%dF\x1b[J", d.drawn)
}

// End prints the outcome. Unless all is ready, that has the full report, if there is one to show.
func (d *WaitDisplay) End(outcome *wait.Outcome, report *Evaluation) error {
	if d.size == nil {
		d.Show(outcome.Progress)
	}
	fmt.Fprint(d.w, d.erasure())
	p := newPage(d.w, d.style)
	after := " after " + outcome.Elapsed.Truncate(time.Second).String() + ": " + readyCount(outcome.Progress) + prefixed("; ", outcome.Obstacle)
	if outcome.State == wait.Ready {
		p.line(span{green, "Ready"}, span{normal, after})
		return p.out.Flush()
	}
	p.line()
	if report != nil && len(report.Report.Resources) > 0 {
		p.report(report)
		p.line()
	}
	p.line(span{red, map[wait.State]string{wait.Waiting: "Timed out", wait.Failed: "Failed"}[outcome.State]}, span{normal, after})
	p.stillAwaited(outcome.Targets)
	return p.out.Flush()
}

func readyCount(progress wait.Progress) string {
	ready := 0
	for _, node := range progress.Targets {
		if node.State == wait.Ready {
			ready++
		}
	}
	return number(ready) + " of " + count(len(progress.Targets), "object") + " ready"
}

// stillAwaited draws the targets that are not ready, the failed ones first.
func (p *page) stillAwaited(targets []wait.Node) {
	for _, state := range []wait.State{wait.Failed, wait.Waiting} {
		for _, node := range targets {
			if node.State == state {
				p.draw(p.awaitedBranch(node), "  ", "  ")
			}
		}
	}
}

func (p *page) awaitedBranch(node wait.Node) branch {
	b := branch{spans: awaited(node)}
	if node.Event != "" {
		b.below = append(b.below, branch{spans: []span{{yellow, "Warning"}, {normal, " " + node.Event}}})
	}
	shown := p.room(len(node.Below), unhealthyChildren)
	for _, below := range node.Below[:shown] {
		b.below = append(b.below, p.awaitedBranch(below))
	}
	if rest := len(node.Below) - shown; rest > 0 {
		b.below = append(b.below, branch{spans: []span{andMore("", rest)}})
	}
	return b
}

func awaited(node wait.Node) []span {
	mark := map[wait.State]span{wait.Ready: healthy.mark(), wait.Waiting: {yellow, "… "}, wait.Failed: broken.mark()}[node.State]
	if node.State == wait.Ready && node.Assumed {
		mark = unchecked.mark()
	}
	return []span{mark, {bold, node.Ref.String()}, {normal, prefixed(": ", node.Why)}}
}
