package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const embedFile = "policies/embed.go"

var embedDirective = regexp.MustCompile(`(?m)^//go:embed .*$`)

// buildWithout builds Statute with some packs left out of its rulebook, and changes no file of the repository.
func (b *bench) buildWithout(ctx context.Context, packs ...string) (string, error) {
	overlay, err := b.overlayWithout(packs)
	if err != nil {
		return "", err
	}
	binary := filepath.Join(b.folder, "statute-lean")
	build := exec.CommandContext(ctx, "go", "build", "-overlay", overlay, "-o", binary, "./cmd/statute")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", build, err, output)
	}
	rules, err := exec.CommandContext(ctx, binary, "rules", "-o", "json").Output()
	if err != nil {
		return "", fmt.Errorf("listing the rules that are left: %w", err)
	}
	for _, pack := range packs {
		if bytes.Contains(rules, []byte(`"`+pack+"/")) {
			return "", fmt.Errorf("pack %s was not left out", pack)
		}
	}
	return binary, nil
}

// overlayWithout writes a file for `go build -overlay`, in which the rulebook embeds only the other folders.
func (b *bench) overlayWithout(packs []string) (string, error) {
	source, err := os.ReadFile(embedFile)
	if err != nil {
		return "", err
	}
	entries, err := os.ReadDir(filepath.Dir(embedFile))
	if err != nil {
		return "", err
	}
	var kept []string
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains(packs, entry.Name()) {
			kept = append(kept, entry.Name())
		}
	}
	replacement, err := b.write("embed.go", embedDirective.ReplaceAllLiteral(source, []byte("//go:embed "+strings.Join(kept, " "))))
	if err != nil {
		return "", err
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{embedFile: replacement}})
	if err != nil {
		return "", err
	}
	return b.write("overlay.json", overlay)
}
