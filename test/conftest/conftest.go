// Package conftest reads what conftest makes of the rulebook, for the tests and the benchmark.
package conftest

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/statute/statute/engine"
)

type result struct {
	Message   string           `json:"msg"`
	Violation engine.Violation `json:"metadata"`
}

// Violations reads the output of `conftest test -o json`. A result that is no violation is an error.
func Violations(output io.Reader) ([]engine.Violation, error) {
	var files []struct{ Failures, Warnings []result }
	if err := json.NewDecoder(output).Decode(&files); err != nil {
		return nil, fmt.Errorf("reading conftest's output: %w", err)
	}
	var violations []engine.Violation
	for _, file := range files {
		for i, found := range slices.Concat(file.Failures, file.Warnings) {
			if found.Violation.Rule == "" {
				return nil, fmt.Errorf("conftest says: %s", found.Message)
			}
			if fails := i < len(file.Failures); fails != (found.Violation.Severity == engine.Error) {
				return nil, fmt.Errorf("only errors should fail conftest, and all of them: %s", found.Message)
			}
			violations = append(violations, found.Violation)
		}
	}
	return violations, nil
}
