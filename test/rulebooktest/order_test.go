package rulebooktest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

func TestOrderAndSplitDoNotMatter(t *testing.T) {
	forEachExample(t, nil, func(t *testing.T, folder string) {
		documents, settings := read(t, folder), settingsFor(t, folder)
		want := verdicts(evaluated(t, documents, settings))
		random := rand.New(rand.NewPCG(*seed, 0))

		for _, files := range []int{1, 2, 3, 5, len(documents)} {
			rewritten := split(t, shuffled(random, documents), files)
			if diff := difference(want, verdicts(evaluated(t, read(t, rewritten), settings))); diff != "" {
				t.Errorf("shuffled into %d files, the report lost (-) or gained (+):\n%s", files, diff)
			}
		}
	})
}

// shuffled keeps copies of one object in their order, since the last is meant to win.
func shuffled(random *rand.Rand, documents []engine.Document) []engine.Document {
	identity := func(i int) string {
		value := documents[i].Value
		if name := parse.Text(value, "metadata", "name"); name != "" {
			return parse.Text(value, "kind") + "/" + parse.Text(value, "metadata", "namespace") + "/" + name
		}
		return fmt.Sprint(i)
	}
	copies := map[string][]engine.Document{}
	for i, document := range documents {
		copies[identity(i)] = append(copies[identity(i)], document)
	}
	var result []engine.Document
	for _, i := range random.Perm(len(documents)) {
		id := identity(i)
		result, copies[id] = append(result, copies[id][0]), copies[id][1:]
	}
	return result
}

// split writes documents, in order, to so many files of a new folder.
func split(t *testing.T, documents []engine.Document, files int) string {
	t.Helper()
	contents := make([][]byte, files)
	for i, document := range documents {
		file := i * files / len(documents)
		contents[file] = fmt.Appendf(contents[file], "---\n%s\n", must(json.Marshal(must(ast.JSON(document.Value))(t)))(t))
	}
	folder := t.TempDir()
	for i, content := range contents {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%04d.yaml", i)), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}
