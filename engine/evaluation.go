package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/facts"
	"github.com/statute/statute/engine/internal/query"
	"github.com/statute/statute/engine/internal/reads"
	"github.com/statute/statute/engine/internal/rulebook"
	"github.com/statute/statute/engine/internal/terms"
	"github.com/statute/statute/internal/custom"
)

// notJudged is the rule under which a stage's failure is reported, so that it neither ends the run nor passes.
const notJudged = "input/not-judged"

// task is one subject of one stage. It has an object or values, or neither if the stage no longer applies to it.
type task struct {
	stage   *rulebook.Stage
	subject string
	object  *object
	values  *facts.List
}

func (t task) applies() bool { return t.object != nil || t.values != nil }

func (w *World) taskFor(s *rulebook.Stage, subject string) task {
	t := task{stage: s, subject: subject}
	if !w.active[s.Pack] {
		return t
	}
	if s.KeysOf != "" {
		if list := w.factsAt(s.KeysOf, subject, s.Round); list != nil && list.Len() >= s.AtLeast {
			t.values = list
		}
		return t
	}
	if s.NamedIn != "" && w.factsAt(s.NamedIn, subject, s.Round) == nil {
		return t
	}
	if o, ok := w.objects.Get(subject); ok && slices.Contains(w.engine.traitsOf(o.kind).stages, s) {
		t.object = o
	}
	return t
}

// factsAt returns what a round can see at a key, or nil.
func (w *World) factsAt(index, key string, round int) *facts.List {
	list, _ := w.facts.Get(facts.Address(index, key))
	return list.Before(round)
}

var (
	keyIndex  = ast.StringTerm("index")
	keyKey    = ast.StringTerm("key")
	keyValue  = ast.StringTerm("value")
	keyValues = ast.StringTerm("values")
)

func (t task) input() *ast.Term {
	switch {
	case t.values != nil:
		return ast.ObjectTerm(ast.Item(keyKey, ast.StringTerm(t.subject)), ast.Item(keyValues, t.values.Array()))
	case t.stage.IsPlain():
		return ast.NewTerm(t.object.document.Value)
	case t.stage.Round == 0:
		return terms.Without(t.object.written, t.stage.Ignores)
	}
	return terms.Without(t.object.value, t.stage.Ignores)
}

// evaluation is what a stage made of a subject, and what it read to get there.
type evaluation struct {
	stage   *rulebook.Stage
	subject string
	reads   []reads.Address
	facts   []facts.Fact
	// Most evaluations give only facts, and share noVerdict.
	*verdict
}

// verdict is what an evaluation says of its subject.
type verdict struct {
	// status is kept as JSON, which takes a tenth of the memory of its terms.
	status     json.RawMessage
	readiness  Readiness
	findings   []finding
	supersedes []string
	resource   *derivedResource
	repaired   *ast.Term
	glance     *Glance
}

// finding is a violation as a rule gives it.
type finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Path     Path     `json:"path"`
	Origin   string   `json:"origin"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix"`
	Curable  bool     `json:"curable"`

	Key        string        `json:"key"`
	Related    List[Related] `json:"related"`
	Unverified string        `json:"unverified"`
}

func (f finding) on(resource *Ref) Violation {
	return Violation{
		Rule: f.Rule, Severity: f.Severity, Resource: resource, Path: f.Path.String(), Message: f.Message, Fix: f.Fix,
		Key: f.Key, Related: f.Related, Unverified: f.Unverified, Curable: f.Curable,
	}
}

type derivedResource struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Origin string `json:"origin"`
}

var (
	noVerdict       = new(verdict)
	emptyEvaluation = evaluation{verdict: noVerdict}
)

func (e *evaluation) orEmpty() *evaluation {
	if e == nil {
		return &emptyEvaluation
	}
	return e
}

// evaluate returns nil if there is nothing to keep: the task does not apply, or it read and gave nothing.
func (w *World) evaluate(ctx context.Context, t task) (*evaluation, error) {
	if !t.applies() {
		return nil, nil
	}
	q := t.stage.Query(w.settings.Glances)
	data := &view{world: w, round: t.stage.Round, subject: t.object}
	meter := &query.Meter{MaxSteps: w.settings.MaxSteps, Took: w.settings.Profile.timesFor(q)}
	results, err := t.runWithinLimits(ctx, q, data, meter)
	w.settings.Profile.add(t.stage, q, meter.Took)
	if _, stopped := errors.AsType[*stoppedError](err); stopped {
		return nil, err
	}
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err == nil && len(data.reads) == 0 && t.stage.Must == "" && !slices.ContainsFunc(results, holdsSomething) {
		return nil, nil
	}
	e := &evaluation{stage: t.stage, subject: t.subject, reads: data.reads.Distinct(), verdict: new(verdict)}
	if err == nil {
		err = e.take(results, &w.engine.statuses)
	}
	if err != nil {
		e.findings = append(e.findings, finding{
			Rule:     notJudged,
			Severity: Error,
			Key:      t.stage.String(),
			Message:  fmt.Sprintf("stage %s could not evaluate this: %v", t.stage, err),
			Fix:      "look for a field of the wrong type; if there is none, report it to the pack's authors",
		})
	}
	if reflect.ValueOf(e.verdict).Elem().IsZero() {
		e.verdict = noVerdict
	}
	return e, nil
}

func holdsSomething(result *ast.Term) bool {
	if result == nil {
		return false
	}
	switch collection := result.Value.(type) {
	case ast.Set:
		return collection.Len() > 0
	case *ast.Array:
		return collection.Len() > 0
	}
	return true
}

// take keeps the results of a stage's query.
func (e *evaluation) take(results []*ast.Term, statuses *terms.Encodings) error {
	var errs []error
	into := func(target any, result *ast.Term) {
		if result != nil {
			errs = append(errs, terms.Decode(result.Value, target))
		}
	}
	into(&e.readiness, results[rulebook.ResultReadiness])
	into(&e.resource, results[rulebook.ResultResource])
	errs = append(errs, e.takeFacts(results[rulebook.ResultFacts]), e.takeGlance(results[rulebook.ResultGlance]))
	if status := results[rulebook.ResultStatus]; status != nil {
		var err error
		e.status, err = statuses.Of(status)
		errs = append(errs, err)
	}
	for _, pack := range terms.Members(results[rulebook.ResultSupersedes]) {
		e.supersedes = append(e.supersedes, terms.Text(pack))
	}
	if e.stage.Round == 0 {
		e.repaired = results[rulebook.ResultObject]
	}
	for _, report := range results[rulebook.ResultReports:] {
		for _, violation := range terms.Members(report) {
			var f finding
			if into(&f, violation); f.Severity.Rank() == 0 {
				errs = append(errs, fmt.Errorf("rule %s gave the unknown severity %q", f.Rule, f.Severity))
			} else {
				f.Rule = custom.PackName(f.Rule)
				e.findings = append(e.findings, f)
			}
		}
	}
	if must := e.stage.Must; must != "" && results[slices.Index(rulebook.ResultNames, must)] == nil {
		errs = append(errs, fmt.Errorf("it gave no %s", must))
	}
	return errors.Join(errs...)
}

func (e *evaluation) takeFacts(result *ast.Term) error {
	published := terms.Members(result)
	e.facts = slices.Grow(e.facts, len(published))
	for _, f := range published {
		index, key, value := terms.Field(f, keyIndex), terms.Field(f, keyKey), terms.Field(f, keyValue)
		if value == nil || key == nil || key.Value != ast.String(terms.Text(key)) {
			return errors.New("a fact needs a key that is a string, and a value")
		}
		if index != nil && e.stage.Pack.IsUsers {
			return fmt.Errorf("a fact of your own names no index, since it is published in %s", e.stage.Index())
		}
		name := terms.Text(index)
		if name == "" {
			name = e.stage.Index()
		}
		e.facts = append(e.facts, facts.Fact{Address: facts.Address(name, terms.Text(key)), Value: value})
	}
	return nil
}

func (e *evaluation) takeGlance(result *ast.Term) error {
	if result == nil {
		return nil
	}
	var given struct {
		Glance
		TableName string `json:"table"`
	}
	if err := terms.Decode(result.Value, &given); err != nil {
		return err
	}
	if given.Table = (*Table)(e.stage.Pack.Tables[given.TableName]); given.Table == nil && given.TableName != "" {
		return fmt.Errorf("its glance names table %q, which the manifest lacks", given.TableName)
	}
	e.glance = &given.Glance
	return nil
}
