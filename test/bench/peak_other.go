//go:build !unix

package main

import (
	"math"
	"os"
)

// peakBytes is not known here, so no target on memory is met.
func peakBytes(*os.ProcessState) float64 { return math.NaN() }
