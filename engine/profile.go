package engine

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/query"
	"github.com/statute/statute/engine/internal/rulebook"
	"github.com/statute/statute/engine/internal/terms"
)

// Profile adds up the time that evaluations take. The zero value is ready, and safe for concurrent use.
type Profile struct {
	mutex  sync.Mutex
	stages map[*rulebook.Stage]*StageCost
}

// StageCost is the time that a stage took, summed over all cores.
type StageCost struct {
	// Stage is PACK.NAME.
	Stage    string
	Subjects int
	Time     time.Duration
	// Parts are its results and its rules. What they share counts for the first that needs it.
	Parts []PartCost
}

// PartCost is the time taken by a result, such as status, or by the rule with this id.
type PartCost struct {
	Name string
	Time time.Duration
}

// Stages returns the stages that ran, and their parts, costliest first.
func (p *Profile) Stages() []StageCost {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var costs []StageCost
	for _, sum := range p.stages {
		cost := *sum
		cost.Parts = slices.DeleteFunc(slices.Clone(cost.Parts), func(part PartCost) bool { return part.Name == "" })
		slices.SortStableFunc(cost.Parts, func(a, b PartCost) int { return cmp.Compare(b.Time, a.Time) })
		costs = append(costs, cost)
	}
	slices.SortFunc(costs, func(a, b StageCost) int { return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.Stage, b.Stage)) })
	return costs
}

// timesFor returns nil, which measures nothing, for a nil profile.
func (p *Profile) timesFor(q *query.Query) []time.Duration {
	if p == nil {
		return nil
	}
	return make([]time.Duration, len(q.Refs()))
}

func (p *Profile) add(s *rulebook.Stage, q *query.Query, times []time.Duration) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.stages == nil {
		p.stages = map[*rulebook.Stage]*StageCost{}
	}
	sum := p.stages[s]
	if sum == nil {
		sum = &StageCost{Stage: s.String(), Parts: make([]PartCost, len(times))}
		for i, ref := range q.Refs() {
			if ref != nil {
				sum.Parts[i].Name = partName(s, i, ref)
			}
		}
		p.stages[s] = sum
	}
	sum.Subjects++
	for i, took := range times {
		sum.Time += took
		sum.Parts[i].Time += took
	}
}

func partName(s *rulebook.Stage, index int, ref ast.Ref) string {
	if index < rulebook.ResultReports {
		return rulebook.ResultNames[index]
	}
	if s.Rule != nil {
		return s.Rule.ID()
	}
	// The reference ends in RULE.report.STAGE.
	return s.Pack.Name + "/" + terms.Text(ref[len(ref)-3])
}
