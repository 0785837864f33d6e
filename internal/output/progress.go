package output

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/statute/statute/internal/safetext"
)

const (
	// A run that ends sooner shows nothing.
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// Progress returns a function that keeps one line of a terminal up to date, and
// one that clears the line. The first is nil if w is no terminal.
func Progress(w io.Writer) (update func(phase string, done, total int), finish func()) {
	if !isTerminal(w) {
		return nil, func() {}
	}
	return startProgress(w)
}

// Note returns a function that prints a line of its own, above that of Progress.
func Note(w io.Writer) func(line string) {
	start := ""
	if isTerminal(w) {
		start = clearLine
	}
	return func(line string) { fmt.Fprintln(w, start+safetext.Line(line)) }
}

// startProgress draws by the clock, since one large file is a single step.
func startProgress(w io.Writer) (update func(phase string, done, total int), finish func()) {
	var (
		latest  atomic.Value
		drawing sync.WaitGroup
	)
	latest.Store("reading")
	start, finished := time.Now(), make(chan struct{})
	drawing.Go(func() {
		for wait, ending := progressDelay, ""; ; wait, ending = progressInterval, clearLine {
			select {
			case <-finished:
				fmt.Fprint(w, ending)
				return
			case <-time.After(wait):
				fmt.Fprintf(w, "%s%s (%.1fs)", clearLine, latest.Load(), time.Since(start).Seconds())
			}
		}
	})
	update = func(phase string, done, total int) {
		if total > 1 {
			phase += " " + number(done) + " of " + number(total)
		}
		latest.Store(safetext.Line(phase))
	}
	return update, func() {
		close(finished)
		drawing.Wait()
	}
}
