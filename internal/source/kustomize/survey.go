package kustomize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// survey is all that one build reads. Kustomize gets the files byte for byte, and the
// kustomizations less what would make it use the network or run a program.
type survey struct {
	ctx     context.Context
	builder *Builder
	scope   source.Scope
	build   source.Build

	top    *layer
	layers map[source.Location]*layer
	steps  []*step
	// files are by their staged paths, and lack the kustomizations.
	files        map[string][]byte
	repositories []*source.Repository
	size         int
	// inputs are the documents whose secrets an error may quote.
	inputs []ast.Value
	// partial says that objects are missing, so a step may fail for want of its target.
	partial bool
	// hasUnread says that a file did not parse here, so what kustomize makes of it is not known.
	hasUnread bool
	// inexact is the Origin.Inexact of all the objects.
	inexact string
	out     source.Output
}

func newSurvey(ctx context.Context, b *Builder, scope source.Scope, build source.Build) *survey {
	build.Folder = build.Folder.Real()
	s := &survey{ctx: ctx, builder: b, scope: scope, build: build, layers: map[source.Location]*layer{}, files: map[string][]byte{}}
	s.stagedPath(build.Folder)
	l := &layer{folder: build.Folder, overrides: build.Overrides}
	s.top = l
	file, content, err := s.kustomizationIn(l.folder)
	l.file = cmp.Or(file, l.folder.Join(konfig.DefaultKustomizationFileName()))
	switch {
	case err == nil:
		if s.out.Used = append(s.out.Used, file); !s.load(l, content) {
			s.useBeside(l)
			return s
		}
	case errors.Is(err, errManyFiles) || build.Edit == nil && len(build.Documents) == 0:
		s.fail(l.at(), "files", err.Error()+" in "+l.folder.Name(), "keep exactly one")
		s.useBeside(l)
		return s
	}
	if build.Edit != nil {
		l.FixKustomization()
		build.Edit(&l.Kustomization)
	}
	s.enter(l, "")
	s.size = l.size
	return s
}

// useBeside claims the folder of a kustomization that cannot be read, lest its files be reported as left out.
func (s *survey) useBeside(l *layer) { s.out.Used = append(s.out.Used, l.folder) }

// enter surveys a layer's entries in the order in which kustomize applies them.
func (s *survey) enter(l *layer, namespace string) {
	s.layers[l.folder], l.steps, l.surveying = l, map[string][]*step{}, true
	defer func() { l.surveying = false }()
	if !s.check(l) {
		return
	}
	namespace = cmp.Or(l.Namespace, namespace)
	each(s, l, "resources", l.Resources, func(st *step, entry *string) { s.resource(st, entry, namespace) })
	if l == s.top && len(s.build.Documents) > 0 {
		s.addDocuments(l, s.build.Documents, nil)
	}
	s.charts(l, namespace)
	s.settings(l)
	s.generators(l)
	each(s, l, "components", l.Components, func(st *step, entry *string) { s.base(st, entry, namespace) })
	s.transformers(l)
}

// each makes a step of each entry of a list.
func each[T any](s *survey, l *layer, field string, entries []T, visit func(*step, *T)) {
	for i := range entries {
		visit(s.addStep(l, field), &entries[i])
	}
}

func (s *survey) addStep(l *layer, field string) *step {
	st := &step{layer: l, field: field, index: len(l.steps[field]), order: len(s.steps)}
	s.steps, l.steps[field] = append(s.steps, st), append(l.steps[field], st)
	return st
}

func (l *layer) add(m member, size int) {
	l.members, l.size = append(l.members, m), min(l.size+size, maxObjects+1)
}

func (s *survey) read(file source.Location) ([]byte, error) {
	if file.Repository != s.build.Folder.Repository {
		return file.ReadFile()
	}
	for name, content := range s.build.Files {
		if s.build.Folder.Join(name) == file {
			return content, nil
		}
	}
	if s.build.Read != nil {
		return s.build.Read(file)
	}
	return file.ReadFile()
}

// remote matches all that kustomize would fetch, and little else.
var remote = regexp.MustCompile(`(?i)^(git::|https?:|(ssh|file)://|[a-z][a-z0-9-]*@|github\.com[/:])`)

// locate finds what an entry names. One that is remote is fetched and rewritten, or else its step is dropped.
func (s *survey) locate(st *step, entry *string) (source.Location, bool) {
	l := st.layer
	if !remote.MatchString(*entry) {
		return l.folder.Join(*entry), true
	}
	if local := l.folder.Join(*entry); local.IsFile() && !strings.Contains(*entry, ":") {
		*entry = "./" + *entry
		return local, true
	}
	at, err := source.Location{}, source.ErrElsewhere
	if s.builder.Bases != nil {
		at, err = s.builder.Bases.ResolveBase(s.ctx, *entry)
	}
	if err != nil {
		cause := err.Error()
		if errors.Is(err, source.ErrElsewhere) {
			cause = "it is remote, and was not fetched"
		}
		// The address is not repeated, since it may hold a token.
		dropped := s.drop(st, "an entry of "+st.field+" in "+l.file.Name(), cause, "")
		if dropped.Remote = true; !strings.Contains(*entry, "@") {
			dropped.PublicURL = *entry
		}
		return at, false
	}
	if content, err := at.ReadFile(); err == nil {
		*entry = s.stageBeside(l, content)
	} else {
		*entry = s.reference(l, at)
	}
	return at, true
}

// reference returns the path by which a layer's staged copy finds another.
func (s *survey) reference(from *layer, to source.Location) string {
	relative, _ := filepath.Rel(s.stagedPath(from.folder), s.stagedPath(to)) // Both are absolute.
	return "./" + filepath.ToSlash(relative)
}

// stageBeside stages content that no file of the layer holds, and returns its name there.
func (s *survey) stageBeside(l *layer, content []byte) string {
	name := fmt.Sprintf(".statute-%d", len(s.files))
	s.files[s.stagedPath(l.folder.Join(name))] = content
	return name
}

// file stages a file that an entry names.
func (s *survey) file(st *step, entry *string) (at source.Location, content []byte, ok bool) {
	if at, ok = s.locate(st, entry); !ok {
		return at, nil, false
	}
	content, ok = s.stage(st, *entry, at)
	return at, content, ok
}

func (s *survey) stage(st *step, entry string, file source.Location) ([]byte, bool) {
	content, err := s.read(file)
	if err != nil || path.IsAbs(entry) {
		s.missing(st, entry, file, cmp.Or(err, fs.ErrNotExist))
		return nil, false
	}
	s.files[s.stagedPath(file)] = content
	s.out.Used = append(s.out.Used, file)
	return content, true
}

func (s *survey) missing(st *step, entry string, at source.Location, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	reason, fix := err.Error(), "correct the path, or remove the entry"
	switch {
	case !errors.Is(err, fs.ErrNotExist):
	case at.IsFile() && !path.IsAbs(entry):
		reason, fix = "no such file or directory", "the file is there, but the source that is deployed leaves it out"
	case at.Near() != "" && at.Near() != at.Path:
		meant := source.Location{Repository: at.Repository, Path: at.Near()}
		reason, fix = "no such file or directory", "did you mean "+strings.TrimPrefix(s.reference(st.layer, meant), "./")+"?"
		s.out.Used = append(s.out.Used, meant)
	default:
		reason = "no such file or directory"
	}
	key := entry
	if st.field == "secretGenerator" {
		key = st.field // A slip can put a value where the name of a file belongs.
	}
	s.fail(st.at(), key, entry+": "+reason, fix)
}

func (s *survey) resource(st *step, entry *string, namespace string) {
	at, ok := s.locate(st, entry)
	switch {
	case !ok:
	case at.IsFolder():
		s.baseAt(st, entry, at, namespace)
	default:
		content, ok := s.stage(st, *entry, at)
		if !ok {
			return
		}
		st.file = at
		if st.layer.plugins {
			s.plugins(st, content, s.documents(at, content))
			return
		}
		for _, document := range s.documents(at, content) {
			st.layer.add(member{object: &document}, 1)
		}
	}
}

// documents returns what a staged file holds. Whether it is sound is for kustomize to say.
func (s *survey) documents(file source.Location, content []byte) []source.Document {
	loaded := file.Load(s.ctx)
	if len(loaded.Failures) > 0 {
		s.hasUnread = true
		if parsed, err := parse.Parse(s.ctx, file.Name(), content); err == nil {
			for _, document := range parsed.Documents {
				loaded.Documents = append(loaded.Documents, source.Document{Document: document, File: file})
			}
		}
	}
	s.out.Notices = append(s.out.Notices, loaded.Notices...)
	for _, document := range loaded.Documents {
		s.inputs = append(s.inputs, document.Value)
	}
	return loaded.Documents
}

func (s *survey) base(st *step, entry *string, namespace string) {
	if at, ok := s.locate(st, entry); ok {
		s.baseAt(st, entry, at, namespace)
	}
}

func (s *survey) baseAt(st *step, entry *string, folder source.Location, namespace string) {
	written := *entry
	if !folder.IsFolder() || path.IsAbs(written) {
		err := fs.ErrNotExist
		if folder.IsFile() {
			err = errors.New("file is not directory")
		}
		s.missing(st, written, folder, err)
		return
	}
	if resolved := folder.Real(); resolved != folder {
		folder, *entry = resolved, s.reference(st.layer, resolved)
	}
	base := s.layers[folder]
	if base == nil {
		base = &layer{folder: folder, plugins: st.layer.plugins || st.field != "resources" && st.field != "components"}
		if !s.open(st, written, base) {
			return
		}
		s.enter(base, namespace)
	}
	if base.surveying {
		s.fail(st.at(), written, "cycle detected: "+written+" leads back to this kustomization", "remove one of the entries")
		return
	}
	if base.plugins {
		s.checkOnlyGathers(st, base)
		return
	}
	st.layer.add(member{layer: base}, base.size+1)
}

// open reads the kustomization of a folder that an entry names.
func (s *survey) open(st *step, entry string, l *layer) bool {
	file, content, err := s.kustomizationIn(l.folder)
	if err != nil {
		s.fail(st.at(), entry, err.Error()+" in "+entry, "give the folder one kustomization.yaml, or list its files")
		s.useBeside(l)
		return false
	}
	l.file, s.out.Used = file, append(s.out.Used, file)
	if !s.load(l, content) {
		s.useBeside(l)
		return false
	}
	return true
}

// addDocuments adds objects that no file holds to a layer's resources.
func (s *survey) addDocuments(l *layer, documents []source.Document, change func(ast.Value) ast.Value) {
	var content []byte
	for _, document := range documents {
		value := document.Value
		if change != nil {
			value = change(value)
		}
		text, err := source.JSON(value)
		if err != nil {
			s.fail(document.At(), "", err.Error(), "")
		}
		content = append(append(append(content, "---\n"...), text...), '\n')
		l.add(member{object: &document}, 1)
		s.inputs = append(s.inputs, value)
	}
	l.Resources = append(l.Resources, s.stageBeside(l, content))
	s.addStep(l, "resources")
}

// charts puts the objects of a layer's helmCharts in their place, since kustomize would run the helm program.
func (s *survey) charts(l *layer, namespace string) {
	charts, globals := l.HelmCharts, cmp.Or(l.HelmGlobals, &types.HelmGlobals{})
	l.HelmCharts, l.HelmGlobals = nil, nil
	for i, chart := range charts {
		chart.Namespace = cmp.Or(chart.Namespace, namespace)
		entry := source.Under(locatorFunc(l.at), "helmCharts", i)
		if s.builder.Charts == nil {
			s.partial = true
			s.unrendered(l, entry.Locate(nil), "chart "+chart.Name, "Helm was not run", "--enable-helm ").Remote = chart.Repo != ""
			continue
		}
		inflated := s.builder.Charts.Inflate(s.ctx, s.scope, source.KustomizeChart{HelmChart: chart, HelmGlobals: *globals, Kustomization: l.file, Entry: entry})
		s.addDocuments(l, inflated.Documents, func(object ast.Value) ast.Value {
			return source.With(object, ast.String("true"), "metadata", "annotations", konfig.HelmGeneratedAnnotation)
		})
		inflated.Documents, s.partial = nil, s.partial || len(inflated.Unrendered) > 0
		s.out.Add(inflated)
	}
}

type locatorFunc func(...any) engine.Source

func (f locatorFunc) Locate(path engine.Path) engine.Source { return f(path...) }

func (s *survey) fail(at engine.Source, key, reason, fix string) {
	s.out.Failures = append(s.out.Failures, source.Failure{At: at, Key: key, Message: "kustomize cannot build this: " + reason, Fix: fix})
}

// unrendered returns what it adds, for the caller to complete.
func (s *survey) unrendered(l *layer, at engine.Source, name, cause, flags string) *source.Unrendered {
	s.out.Unrendered = append(s.out.Unrendered, source.Unrendered{
		At: at, Name: name, Cause: cause, Namespace: cmp.Or(s.top.Namespace, l.Namespace),
		Fix: fmt.Sprintf("kustomize build %s%s | statute eval -", flags, source.ShellWord(l.folder.Name())),
	})
	return &s.out.Unrendered[len(s.out.Unrendered)-1]
}

// drop keeps a step from kustomize. It would have added objects, or else changed them.
func (s *survey) drop(st *step, name, cause, flags string) *source.Unrendered {
	st.dropped = true
	switch st.field {
	case "resources", "generators", "configMapGenerator", "secretGenerator":
		s.partial = true
	case "components":
		s.partial = true
		s.renderedInPart(st)
	default:
		s.renderedInPart(st)
	}
	return s.unrendered(st.layer, st.at(), name, cause, flags)
}

func (s *survey) renderedInPart(st *step) {
	s.inexact = cmp.Or(s.inexact, st.layer.folder.Name()+" was rendered in part; to verify it, pipe in what kustomize build prints")
}
