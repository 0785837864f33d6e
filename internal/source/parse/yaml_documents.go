package parse

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"go.yaml.in/yaml/v3"
	kubeyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// yamlDocument is a document whose nodes count their lines from below the lines above it.
type yamlDocument struct {
	root  *yaml.Node
	above int
}

// decodeYAML splits the text with kubectl's own reader, and decodes each piece
// alone. So a piece may start with a byte order mark, and cannot use another's anchors.
func decodeYAML(ctx context.Context, file *File, documents chan<- yamlDocument) error {
	unread := bytes.NewReader(file.text[file.jsonEnd:])
	buffer := bufio.NewReader(unread)
	pieces := kubeyaml.NewYAMLReader(buffer)
	for start, above := file.jsonEnd, bytes.Count(file.text[:file.jsonEnd], []byte("\n")); ; {
		piece, err := pieces.Read()
		end := len(file.text) - unread.Len() - buffer.Buffered()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			line := above + 1 + lineBreaks(bytes.TrimRight(file.text[start:end], "\r\n"))
			return &Error{File: file.Name, Line: line, Cause: "kubectl and kustomize allow only a comment after --- on its line"}
		}
		if err := decodePiece(ctx, file, piece, above, documents); err != nil {
			return err
		}
		start, above = end, above+lineBreaks(file.text[start:end])
	}
}

// decodePiece does not stop at the first document, as kubectl does: that would lose what follows a "...".
func decodePiece(ctx context.Context, file *File, piece []byte, above int, documents chan<- yamlDocument) error {
	for decoder := yaml.NewDecoder(bytes.NewReader(piece)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			// The library gives no line for a fault on its first.
			return yamlError(file, above, above+1, err)
		}
		select {
		case documents <- yamlDocument{document.Content[0], above}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// lineBreaks counts as the YAML library does.
func lineBreaks(text []byte) int {
	return occurrences(text, "\n", "\r", "\u0085", "\u2028", "\u2029") - occurrences(text, "\r\n")
}
