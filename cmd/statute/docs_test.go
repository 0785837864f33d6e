package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/statute/statute/test/testtool"
)

const repository = "../.."

// A block that follows "`FILE`:" is that file.
var codeBlock = regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w*)\n(.*?)```")

func TestConsoleBlocksOfTheManualShowRealOutput(t *testing.T) {
	for _, page := range []string{"README.md", "docs/first-run.md", "docs/guides/argocd.md", "docs/guides/flux.md", "docs/guides/helm.md", "docs/guides/gateway.md", "docs/guides/troubleshooting.md", "docs/guides/validation.md", "docs/guides/workload.md"} {
		t.Run(page, func(t *testing.T) { follow(t, page, repository, func(string, string) {}) })
	}
}

func TestGuideWorksFromAnEmptyFolder(t *testing.T) {
	folder := t.TempDir()
	follow(t, "docs/guides/own-rules.md", folder, func(name, text string) {
		if name == "" {
			t.Fatalf("this block is neither a file nor a command:\n%s", text)
		}
		testtool.Check(t, os.MkdirAll(filepath.Join(folder, filepath.Dir(name)), 0o755))
		testtool.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	})
}

// follow runs a page's console blocks in a folder, and hands on the others. A console block holds
// one command, without quotes, and its output, in which a line "..." stands for any lines.
func follow(t *testing.T, page, folder string, other func(name, text string)) {
	t.Helper()
	t.Parallel()
	content, err := os.ReadFile(filepath.Join(repository, page))
	testtool.Check(t, err)
	commands := 0
	for _, block := range codeBlock.FindAllStringSubmatch(string(content), -1) {
		name, language, text := block[1], block[2], block[3]
		if language != "console" {
			other(name, text)
			continue
		}
		typed, shown, _ := strings.Cut(text, "\n")
		args, isOurs := strings.CutPrefix(typed, "$ statute ")
		if !isOurs {
			t.Fatalf("a console block begins with %q, and not with `$ statute`", typed)
		}
		if got := printedBy(t, folder, strings.Fields(args)); !elided(shown).MatchString(got) {
			t.Errorf("the page shows:\n%s\nbut the command prints:\n%s", text, got)
		}
		commands++
	}
	if commands == 0 || commands != strings.Count(string(content), "```console") {
		t.Errorf("ran %d commands, which is none or not all", commands)
	}
}

func printedBy(t *testing.T, folder string, args []string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "statute", args...)
	command.Dir = folder
	printed, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		testtool.Check(t, err)
	}
	return string(printed)
}

func elided(shown string) *regexp.Regexp {
	var pattern strings.Builder
	for line := range strings.Lines(shown) {
		if line == "...\n" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	return regexp.MustCompile(`^` + pattern.String() + `$`)
}

func TestLinksOfTheManualLeadSomewhere(t *testing.T) {
	pages := []string{filepath.Join(repository, "README.md")}
	testtool.Check(t, filepath.WalkDir(filepath.Join(repository, "docs"), func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".md" {
			pages = append(pages, name)
		}
		return err
	}))
	link := regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)]+))?\)`)
	for _, page := range pages {
		for _, found := range link.FindAllStringSubmatch(string(testtool.Must(os.ReadFile(page))), -1) {
			target := page
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); err != nil || found[2] != "" && !slices.Contains(anchorsOf(target), found[2]) {
				t.Errorf("%s: %s leads nowhere", page, found[0])
			}
		}
	}
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(string(testtool.Must(os.ReadFile(page))), -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}
