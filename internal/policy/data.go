package policy

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/util"

	"github.com/statute/statute/internal/custom"
)

// isData holds for the files that OPA reads as data in a bundle.
func isData(name string) bool {
	return slices.Contains([]string{"data.json", "data.yaml", "data.yml"}, path.Base(name))
}

// mayBeData holds for those too that conftest would read. They may as well be samples for tests.
func mayBeData(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(name))
}

// references are the paths below data that the policies read, and that no package defines.
type references [][]string

func referencesIn(modules []*ast.Module) references {
	var all references
	for _, module := range modules {
		imports := map[string]ast.Ref{}
		for _, imported := range module.Imports {
			imports[string(imported.Name())], _ = imported.Path.Value.(ast.Ref)
		}
		ast.WalkRefs(module, func(ref ast.Ref) bool {
			if imported := imports[ref[0].String()]; imported != nil {
				ref = imported.Concat(ref[1:])
			}
			isPackage := func(m *ast.Module) bool { return ref.HasPrefix(m.Package.Path) }
			path := custom.Path(ref)
			if ref.HasPrefix(ast.DefaultRootRef) && len(path) > 0 && custom.CheckData(path[0]) == nil && !slices.ContainsFunc(modules, isPackage) {
				all = append(all, path)
			}
			return false
		})
	}
	return all
}

// answeredBy counts the steps of the references that lead somewhere in any of some documents.
func (r references) answeredBy(documents ...ast.Object) (steps int) {
	for _, reference := range r {
		deepest := 0
		for _, document := range documents {
			deepest = max(deepest, depthOf(reference, document))
		}
		steps += deepest
	}
	return steps
}

// depthOf counts the steps of a path that lead somewhere.
func depthOf(path []string, document ast.Object) int {
	term := ast.NewTerm(document)
	for depth, step := range path {
		if term = term.Get(ast.StringTerm(step)); term == nil {
			return depth
		}
	}
	return len(path)
}

// dataOf merges the data files of the sources. One with another name than
// data.json or data.yaml counts only if the policies read something that it alone holds.
func dataOf(files []file, read references) (ast.Object, error) {
	data := ast.NewObject()
	var faults []error
	add := func(f file, content ast.Object) {
		for _, key := range content.Keys() {
			if err := custom.CheckData(string(key.Value.(ast.String))); err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", f.name, err))
			}
		}
		if merged, isDisjoint := data.Merge(content); isDisjoint {
			data = merged
		} else {
			faults = append(faults, fmt.Errorf("%s: another data file gives a value at the same place", f.name))
		}
	}
	for _, f := range files {
		if !isData(f.path) {
			continue
		}
		if content, err := f.data(); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", f.name, err))
		} else {
			add(f, content)
		}
	}
	named := data
	read = slices.DeleteFunc(slices.Clone(read), func(path []string) bool { return depthOf(path, named) == len(path) })
	for _, f := range files {
		if isData(f.path) || len(read) == 0 {
			continue
		}
		if content, err := f.data(); err == nil && slices.ContainsFunc(read, func(path []string) bool {
			return depthOf(path, content) > max(depthOf(path, named), len(f.folders()))
		}) {
			add(f, content)
		}
	}
	return data, errors.Join(faults...)
}

// data returns the file's content, at the path of its folder.
func (f file) data() (ast.Object, error) {
	var content any
	if err := util.Unmarshal(f.content, &content); err != nil || content == nil {
		return ast.NewObject(), err
	}
	for _, key := range slices.Backward(f.folders()) {
		content = map[string]any{key: content}
	}
	value, err := ast.InterfaceToValue(content)
	if err != nil {
		return nil, err
	}
	object, isObject := value.(ast.Object)
	if !isObject {
		return nil, errors.New("a data file at the top must hold a map")
	}
	return object, nil
}

func (f file) folders() []string {
	steps := strings.Split(f.path, "/")
	return steps[:len(steps)-1]
}

// rooted takes off the folders that a push put before each path. `conftest push -p a` and `-p a/b`
// may give the same artifact, so it takes off as many as make the data answer the policies' references best.
func rooted(files []file, read references) []file {
	best, bestSteps := files, -1
	for {
		var documents []ast.Object
		for _, f := range files {
			if content, err := f.data(); err == nil {
				documents = append(documents, content)
			}
		}
		if steps := read.answeredBy(documents...); steps >= bestSteps {
			best, bestSteps = files, steps
		}
		if len(files) == 0 {
			return best
		}
		top, _, _ := strings.Cut(files[0].path, "/")
		files = slices.Clone(files)
		for i := range files {
			var isBelow bool
			if files[i].path, isBelow = strings.CutPrefix(files[i].path, top+"/"); !isBelow {
				return best
			}
		}
	}
}
