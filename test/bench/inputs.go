package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/statute/statute/test/synth"
)

type input struct {
	name, path string
	// cluster is nil if the input was not generated, so that its faults are not known.
	cluster *synth.Cluster
}

func (b *bench) scaled(size int) int { return max(1, int(float64(size)*b.scale)) }

// generate writes a shape at the scaled size, once.
func (b *bench) generate(shape synth.Shape, size int) (*input, error) {
	size = b.scaled(size)
	name := fmt.Sprintf("%s %d", shape.Name, size)
	if in, ok := b.inputs[name]; ok {
		return in, nil
	}
	file, err := os.Create(filepath.Join(b.folder, fmt.Sprintf("%s-%d.yaml", shape.Name, size)))
	if err != nil {
		return nil, err
	}
	cluster, err := shape.Write(file, size)
	b.inputs[name] = &input{name: name, path: file.Name(), cluster: &cluster}
	return b.inputs[name], errors.Join(err, file.Close())
}

// write puts a small file in the benchmark's folder.
func (b *bench) write(name string, content []byte) (string, error) {
	path := filepath.Join(b.folder, name)
	return path, os.WriteFile(path, content, 0o600)
}
