package query

import "time"

// Meter measures and bounds one run. It is a topdown.Cancel, which OPA asks before each expression.
// Unlike a time limit, a count of steps gives the same verdict on a busy machine.
type Meter struct {
	// MaxSteps is 0 for no limit.
	MaxSteps int
	// Took, unless it is nil, gets the time that each document takes.
	Took []time.Duration

	steps int
	done  <-chan struct{}
}

// Cancel does nothing: a run ends with its context.
func (*Meter) Cancel() {}

// Cancelled counts a step, and says whether to stop.
func (m *Meter) Cancelled() bool {
	m.steps++
	select {
	case <-m.done:
		return true
	default:
		return m.isSpent()
	}
}

func (m *Meter) isSpent() bool { return m.MaxSteps > 0 && m.steps > m.MaxSteps }
