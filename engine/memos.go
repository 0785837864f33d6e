package engine

import (
	"sync"
	"sync/atomic"
)

// memos holds those of a query that are not in use.
type memos struct {
	// pool leaves each core its own through a large evaluation, and lets them go afterwards.
	pool sync.Pool
	// latest is kept for the next change, on whichever core that runs, since an
	// object that was tried is usually applied a moment later.
	latest atomic.Pointer[memo]
}

func newMemos(s *sharing) *memos {
	return &memos{pool: sync.Pool{New: func() any { return newMemo(s) }}}
}

func (all *memos) take(data *view) *memo {
	if data.isForked() {
		if m := all.latest.Swap(nil); m != nil {
			return m
		}
	}
	return all.pool.Get().(*memo)
}

func (all *memos) release(m *memo, data *view) {
	if !data.isForked() || !all.latest.CompareAndSwap(nil, m) {
		all.pool.Put(m)
	}
}
