package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

const maxFileBytes = 256 << 20

var errTooLarge = fmt.Errorf("larger than %d MiB, which is the limit", maxFileBytes>>20)

// beginsAsManifest looks at the start of a file that is too large to read whole.
func beginsAsManifest(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return true
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 1<<20))
	return err != nil || parse.LooksLikeManifest(head)
}

func (e entry) read(ctx context.Context, p *parse.Parser, stdin io.Reader) outcome {
	content, err := e.content(ctx, stdin)
	if errors.Is(err, errTooLarge) && !e.named && !beginsAsManifest(e.name) {
		return outcome{}
	}
	if err != nil {
		return outcome{err: fileError(e.name, err)}
	}
	o := outcome{size: len(content)}
	file, err := p.Parse(ctx, e.name, content)
	if err == nil {
		o.file, file.Named = file, e.named
		return o
	}
	switch seems := parse.Diagnose(ctx, file, err); {
	case e.named || errors.Is(err, parse.ErrTooMany):
		o.err = err
	case seems.TemplateLine > 0:
		o.notice = templateNotice(e.name, seems.TemplateLine)
	case seems.Manifest:
		o.err = err
	case IsKustomizationName(e.name):
		o.notice = brokenKustomization(e.name, err)
	}
	return o
}

// IsKustomizationName says whether kustomize would look in a file of this name.
func IsKustomizationName(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(name))
}

// brokenKustomization is for one that is known by its name alone, as it needs no apiVersion or kind.
func brokenKustomization(name string, err error) *engine.Notice {
	notice := &engine.Notice{
		Rule: UnrenderedRule, Source: engine.Source{File: name},
		Message: "this kustomization does not parse, so it was not applied", Fix: "correct it; kustomize would fail",
	}
	if broken, ok := errors.AsType[*parse.Error](err); ok {
		notice.Source.Line, notice.Message = broken.Line, notice.Message+": "+broken.Cause
	}
	return notice
}

func templateNotice(name string, line int) *engine.Notice {
	return &engine.Notice{
		Rule:    UnrenderedRule,
		Source:  engine.Source{File: name, Line: line},
		Message: "this file is a template, and was skipped",
		Fix:     "render it and pipe the result in, as in: helm template CHART | statute eval -; if it makes no objects, list it under ignore in statute.yaml",
	}
}

func (e entry) content(ctx context.Context, stdin io.Reader) ([]byte, error) {
	if !e.piped {
		return ReadFile(e.name)
	}
	// A pipe may stay silent for ever, so the wait for it must be one that can be given up.
	var content []byte
	done := make(chan error, 1)
	go func() {
		var err error
		switch {
		case e.name != parse.Stdin:
			content, err = ReadFile(e.name)
		case stdin != nil:
			content, err = readLimited(stdin, 0)
		}
		if err == nil && len(content) == 0 {
			err = errors.New("no input: the pipe is empty; did the command before it fail?")
		}
		done <- err
	}()
	select {
	case err := <-done:
		return content, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// ReadFile is os.ReadFile within the limit on a file's size.
func ReadFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readOpen(file)
}

func readOpen(file fs.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > maxFileBytes {
		return nil, errTooLarge
	}
	return readLimited(file, int(info.Size()))
}

// readLimited reads in pieces, so that endless input costs no more memory than the limit.
func readLimited(from io.Reader, expected int) ([]byte, error) {
	var pieces [][]byte
	for size, total := expected+bytes.MinRead, 0; ; size = min(total, 4<<20) {
		piece := make([]byte, size)
		n, err := io.ReadFull(from, piece)
		pieces, total = append(pieces, piece[:n]), total+n
		switch {
		case total > maxFileBytes:
			return nil, errTooLarge
		case err == nil:
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return bytes.Join(pieces, nil), nil
		}
	}
}
