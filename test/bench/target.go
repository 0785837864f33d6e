package main

import "fmt"

// target is an upper limit on a figure. A limit or an aim of 0 is none.
type target struct {
	format     string
	figure     func(ours, theirs cost) float64
	limit, aim float64
}

func timeRatio(limit, aim float64) target {
	return target{"time %.2fx", func(ours, theirs cost) float64 { return ours.seconds / theirs.seconds }, limit, aim}
}

func memoryRatio(limit float64) target {
	return target{"memory %.2fx", func(ours, theirs cost) float64 { return ours.mib / theirs.mib }, limit, 0}
}

func peakMiB(limit, aim float64) target {
	return target{"%.0f MiB", func(ours, _ cost) float64 { return ours.mib }, limit, aim}
}

func (t target) assess(ours, theirs cost) (verdict string, met bool) {
	figure := t.figure(ours, theirs)
	verdict = fmt.Sprintf(t.format, figure)
	if t.limit == 0 {
		return verdict, true
	}
	verdict += fmt.Sprintf(" (at most %g", t.limit)
	if t.aim != 0 {
		verdict += fmt.Sprintf(", aim %g", t.aim)
	}
	if figure <= t.limit {
		return verdict + ") ok", true
	}
	return verdict + ") MISSED", false
}
