package testtool

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is how long a program may take to print or to end, on a busy machine.
const patience = time.Minute

// Process is a program that runs beside a test, and is killed at its end.
type Process struct {
	t       testing.TB
	command *exec.Cmd
	log     string
	// seen is how much of the output Await has passed.
	seen  int
	ended chan struct{}
}

// Start runs a program in a folder.
func Start(t testing.TB, dir, program string, args ...string) *Process {
	t.Helper()
	log := Must(os.Create(filepath.Join(t.TempDir(), "output")))
	defer log.Close()
	p := &Process{t: t, command: exec.CommandContext(t.Context(), program, args...), log: log.Name(), ended: make(chan struct{})}
	p.command.Dir, p.command.Stdout, p.command.Stderr = dir, log, log
	Check(t, p.command.Start())
	go func() {
		defer close(p.ended)
		_ = p.command.Wait() // Exit gives the status.
	}()
	t.Cleanup(func() { <-p.ended })
	return p
}

// Output is all that it has printed, to either stream.
func (p *Process) Output() string { return string(Must(os.ReadFile(p.log))) }

// HasEnded does not wait.
func (p *Process) HasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// Await waits for a text in what it prints next, and returns that up to the end of the text's line.
func (p *Process) Await(text string) string {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		hadEnded, fresh := p.HasEnded(), p.Output()[p.seen:]
		before, after, found := strings.Cut(fresh, text)
		if rest, _, isWhole := strings.Cut(after, "\n"); found && isWhole {
			p.seen += len(before + text + rest)
			return before + text + rest
		}
		if hadEnded || time.Now().After(deadline) {
			p.t.Fatalf("%s did not go on to print %q:\n%s", p.command, text, p.Output())
		}
	}
}

// Exit waits for it to end with a status.
func (p *Process) Exit(want int) {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.t.Fatalf("%s does not end:\n%s", p.command, p.Output())
	}
	if got := p.command.ProcessState.ExitCode(); got != want {
		p.t.Fatalf("%s ended with %d, want %d:\n%s", p.command, got, want, p.Output())
	}
}
