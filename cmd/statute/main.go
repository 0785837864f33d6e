// Statute says what Kubernetes controllers will say about resources before they
// are applied, and why afterwards.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/statute/statute/internal/safetext"
)

const (
	exitViolations = 1
	exitBadInput   = 2
	// As a shell reports a program that SIGINT or SIGPIPE ended.
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// errViolations ends a command with exit 1. The output has already said why.
var errViolations = errors.New("violations found")

func main() {
	os.Exit(exitCode(newRoot(os.Args).Execute()))
}

func exitCode(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errViolations):
		return exitViolations
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitClosedPipe
	}
	fmt.Fprintln(os.Stderr, safetext.Lines("statute: "+err.Error()))
	return exitBadInput
}

// untilSignalled is for work that must tidy up after Ctrl-C or SIGTERM. At any
// other time, and the second time, the signal simply ends the program.
func untilSignalled(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
