package main

import (
	"bytes"
	"os"
	"testing"
)

//go:generate go test -run TestRuleReferenceIsCurrent . -update

func TestRuleReferenceIsCurrent(t *testing.T) {
	const reference = "../../docs/reference/rules.md"
	var want bytes.Buffer
	root := newRoot([]string{"statute", "rules", "-o", "markdown"})
	root.SetOut(&want)
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(reference, want.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(reference)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want.Bytes()) {
		t.Error("docs/reference/rules.md is stale: run `go generate ./cmd/statute`")
	}
}
