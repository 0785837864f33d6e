//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

const service = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n---\n"

func TestInterruptWhileWaitingForInput(t *testing.T) {
	var output bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "statute", "eval", "-")
	cmd.Stdout, cmd.Stderr = &output, &output
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// This is more than a pipe holds, so once it is written the program is reading.
	if _, err := io.WriteString(stdin, strings.Repeat(service, 1<<15)); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted || output.Len() > 0 {
		t.Errorf("ended with %v, and printed %q", err, &output)
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "statute", "eval", "-o", "json", "-")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(service), writer, &stderr
	err = cmd.Run()
	status := cmd.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signal() != syscall.SIGPIPE && status.ExitStatus() != exitClosedPipe || stderr.Len() > 0 {
		t.Errorf("ended with %v, and printed %q", err, &stderr)
	}
}

// The program starts itself again, which must keep its open files, and must end whatever GODEBUG holds.
func TestInheritedPipeIsRead(t *testing.T) {
	for _, env := range [][]string{{}, {"GODEBUG="}, {"GODEBUG=http2client=0"}, {"GOGC=50"}} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(writer, service); err != nil {
			t.Fatal(err)
		}
		writer.Close()
		cmd := exec.CommandContext(t.Context(), "statute", "render", "/dev/fd/3")
		cmd.Env, cmd.ExtraFiles = env, []*os.File{reader}
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "name: web") {
			t.Errorf("with %q it ended with %v, and printed %q", env, err, output)
		}
		reader.Close()
	}
}
