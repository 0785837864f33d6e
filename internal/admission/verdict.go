package admission

import (
	"fmt"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/live"
)

// notJudged is how the engine reports that a policy failed, which is no fault of the object.
const notJudged = "input/not-judged"

// The decisions, as logs and metrics name them.
const (
	allowed = "allowed"
	exempt  = "exempt"
	warned  = "warned"
	denied  = "denied"
	failed  = "failed"
)

// verdict is what came of a request. Each list has the worst first.
type verdict struct {
	// denials and cautions are on the submitted object, and harm is on others.
	denials, cautions, harm []engine.Violation
	// enforceable says that enforce mode denies this.
	enforceable     bool
	exempt, partial bool
	failure         error
	// unconfirmed says why errors that would deny are only cautions.
	unconfirmed error
}

func (h *Webhook) weigh(book *live.Rulebook, impact *engine.Impact) verdict {
	v := verdict{partial: impact.Partial, harm: slices.DeleteFunc(impact.Others, isInfo)}
	for _, violation := range slices.DeleteFunc(impact.Own, isInfo) {
		if violation.Rule == notJudged {
			v.failure = fmt.Errorf("%s: %s", notJudged, violation.Message)
			continue
		}
		curable := violation.Curable || book.Rules[violation.Rule].Curable
		grave := violation.Severity == engine.Error && (!curable || slices.Contains(h.options.Deny, violation.Rule))
		v.enforceable = v.enforceable || grave
		if grave && h.options.Enforce {
			v.denials = append(v.denials, violation)
		} else {
			v.cautions = append(v.cautions, violation)
		}
	}
	return v
}

func isInfo(v engine.Violation) bool { return v.Severity == engine.Info }

func (v verdict) decision() string {
	switch {
	case len(v.denials) > 0:
		return denied
	case v.failure != nil:
		return failed
	case len(v.cautions)+len(v.harm) > 0 || v.partial:
		return warned
	case v.exempt:
		return exempt
	}
	return allowed
}

// rules returns the ids of those that were broken, each once.
func (v verdict) rules() []string {
	var ids []string
	for _, violation := range slices.Concat(v.denials, v.cautions, v.harm) {
		if !slices.Contains(ids, violation.Rule) {
			ids = append(ids, violation.Rule)
		}
	}
	return ids
}
