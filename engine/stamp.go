package engine

import "weak"

// stamp is what a world held at an address. It keeps nothing alive.
type stamp struct {
	object weak.Pointer[object]
	facts  weak.Pointer[factList]
}

// stampOf fails for what is built anew in each world: a whole branch, or a computed status.
func (v *view) stampOf(read address) (stamp, bool) {
	switch {
	case read.space == inParams:
		// A memo starts afresh when these change.
		return stamp{}, true
	case read.isScan():
	case read.space == inObjects:
		o, _ := v.world.objects.Get(read.key)
		return stamp{object: weak.Make(o)}, true
	case read.space == inFacts:
		index, key := splitFactAddress(read.key)
		return stamp{facts: weak.Make(v.world.factsAt(index, key, v.round))}, true
	}
	return stamp{}, false
}

// stampsOf returns one for each read, or none.
func (v *view) stampsOf(reads []address) []stamp {
	stamps := make([]stamp, len(reads))
	for i, read := range reads {
		var ok bool
		if stamps[i], ok = v.stampOf(read); !ok {
			return nil
		}
	}
	return stamps
}

// stillHolds reports whether reads that were stamped in another world would find the same in this one.
func (v *view) stillHolds(reads []address, stamps []stamp) bool {
	if len(stamps) != len(reads) {
		return false
	}
	for i, read := range reads {
		if now, _ := v.stampOf(read); now != stamps[i] {
			return false
		}
	}
	return true
}
