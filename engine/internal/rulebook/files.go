package rulebook

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/parallel"
)

// sources is Rego source. Parsing and compiling are most of a small run's
// time, so a file is parsed only when something needs its package.
type sources struct {
	files        []*regoFile
	capabilities *ast.Capabilities
	// vetted says that it is known to pass the compiler's checks.
	vetted bool
}

// checks are the compiler's stages that only look for faults. They are a third of its time.
var checks = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckVoidCalls,
	ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads, ast.StageCheckRecursion,
	ast.StageCheckTypes, ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities,
}

type regoFile struct {
	name string
	// pkg is the package's path below data, such as statute, gateway, model.
	pkg []string
	// reportsIn names the stages of its report.STAGE rules.
	reportsIn []string
	parse     func() (*ast.Module, error)
}

// root is the package that holds every pack; main and its helpers are outside it.
const root = "statute"

var (
	packageLine = regexp.MustCompile(`^package[ \t]+(\S+)`)
	reportHead  = regexp.MustCompile(`^[ \t]*report\b(?:\.|\[")?([\w-]*)`)
	packageStep = regexp.MustCompile(`[^."\[\]]+`)
)

func readSources(source fs.FS, vetted bool) (*sources, error) {
	all := &sources{capabilities: deterministicCapabilities(), vetted: vetted}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".rego") || strings.HasSuffix(name, "_test.rego") {
			return err
		}
		text, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		pkg, reportsIn := skim(text)
		if pkg == nil {
			return fmt.Errorf("%s: no package is declared", name)
		}
		all.files = append(all.files, &regoFile{
			name:      name,
			reportsIn: reportsIn,
			pkg:       pkg,
			parse: sync.OnceValues(func() (*ast.Module, error) {
				options := ast.ParserOptions{ProcessAnnotation: !all.vetted || slices.Contains(pkg, "rules"), Capabilities: all.capabilities}
				return ast.ParseModuleWithOpts(name, string(text), options)
			}),
		})
		return nil
	})
	return all, err
}

// skim finds a file's package and the stages that it reports in, in a fraction of the time of parsing it.
func skim(text []byte) (pkg, reportsIn []string) {
	for line := range bytes.Lines(text) {
		if pkg == nil {
			if declared := packageLine.FindSubmatch(line); declared != nil {
				pkg = packageStep.FindAllString(string(declared[1]), -1)
			}
		} else if !slices.Contains(pkg, "rules") {
			break
		} else if head := reportHead.FindSubmatch(line); head != nil {
			reportsIn = append(reportsIn, string(head[1]))
		}
	}
	return pkg, reportsIn
}

// under returns the files of a package and of those below it.
func (s *sources) under(pkg ...string) []*regoFile {
	var files []*regoFile
	for _, file := range s.files {
		if hasPrefix(file.pkg, pkg) {
			files = append(files, file)
		}
	}
	return files
}

// in returns the files of one package.
func (s *sources) in(pkg ...string) []*regoFile {
	return slices.DeleteFunc(s.under(pkg...), func(file *regoFile) bool { return len(file.pkg) > len(pkg) })
}

// compile compiles files together with all that they import. Of vetted source it takes only what the documents need.
func (s *sources) compile(files []*regoFile, documents []ast.Ref) (*ast.Compiler, error) {
	modules, err := s.withImports(files)
	if err != nil {
		return nil, err
	}
	compiler, capabilities := ast.NewCompiler(), s.capabilities
	if s.vetted {
		compiler, modules = compiler.WithSkipStages(checks...), pruned(modules, documents)
	} else if capabilities, err = withOwnTypes(capabilities); err != nil {
		return nil, err
	}
	if compiler.WithCapabilities(capabilities).Compile(modules); compiler.Failed() {
		return nil, compiler.Errors
	}
	return compiler, nil
}

// withImports parses files and all that they import.
func (s *sources) withImports(files []*regoFile) (map[string]*ast.Module, error) {
	modules := map[string]*ast.Module{}
	for len(files) > 0 {
		parsed, err := parseAll(files)
		if err != nil {
			return nil, err
		}
		for i, file := range files {
			modules[file.name] = parsed[i]
		}
		imported := importsOf(parsed)
		files = slices.DeleteFunc(slices.Clone(s.files), func(file *regoFile) bool {
			return modules[file.name] != nil || !slices.ContainsFunc(imported, file.provides)
		})
	}
	return modules, nil
}

// provides reports whether an import names this file's package, one above it, or a rule in it.
// To import a pack is to import its manifest alone.
func (f *regoFile) provides(imported []string) bool {
	if len(imported) == 2 {
		return slices.Equal(f.pkg, imported)
	}
	return hasPrefix(f.pkg, imported) || slices.Equal(f.pkg, imported[:len(imported)-1])
}

func parseAll(files []*regoFile) ([]*ast.Module, error) {
	modules := make([]*ast.Module, len(files))
	err := parallel.Do(context.Background(), len(files), func(i int) (err error) {
		modules[i], err = files[i].parse()
		return err
	})
	return modules, err
}

func importsOf(modules []*ast.Module) [][]string {
	var paths [][]string
	for _, module := range modules {
		for _, imported := range module.Imports {
			if steps := packageStep.FindAllString(imported.Path.String(), -1); len(steps) > 1 && steps[0] == "data" {
				paths = append(paths, steps[1:])
			}
		}
	}
	return paths
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

func dataRef(path ...string) ast.Ref {
	ref := ast.Ref{ast.DefaultRootDocument}
	for _, step := range path {
		ref = append(ref, ast.StringTerm(step))
	}
	return ref
}
