package engine

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tidwall/btree"

	"github.com/statute/statute/engine/internal/reads"
)

// reading says that a stage's evaluation of a subject read an address.
type reading struct {
	reads.Address
	stage   int
	subject string
}

func (a reading) less(b reading) bool {
	if a.Address != b.Address {
		return a.Compare(b.Address) < 0
	}
	return cmp.Or(cmp.Compare(a.stage, b.stage), cmp.Compare(a.subject, b.subject)) < 0
}

// indexReaders turns the recorded reads around. A run that changes nothing never pays for it.
func (w *World) indexReaders() {
	w.readers = btree.NewBTreeGOptions(reading.less, btree.Options{NoLocks: true})
	for _, tree := range w.evaluations {
		tree.Scan(func(_ string, e *evaluation) bool {
			w.replaceReadings(nil, e)
			return true
		})
	}
}

// replaceReadings swaps one evaluation's reads for another's; either may be nil.
func (w *World) replaceReadings(before, after *evaluation) {
	if w.readers == nil || slices.Equal(before.orEmpty().reads, after.orEmpty().reads) {
		return
	}
	if before != nil {
		for _, read := range before.reads {
			w.readers.Delete(reading{read, before.stage.Position, before.subject})
		}
	}
	if after != nil {
		for _, read := range after.reads {
			w.readers.Set(reading{read, after.stage.Position, after.subject})
		}
	}
}

// dependents are the readings of an address. A first evaluation has none, and needs none.
func (w *World) dependents(of reads.Address) iter.Seq[reading] {
	return func(yield func(reading) bool) {
		if w.readers != nil {
			w.readers.Ascend(reading{Address: of}, func(r reading) bool { return r.Address == of && yield(r) })
		}
	}
}
