package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
)

// Evaluation makes much short-lived garbage, so none is collected until memory reaches a limit.
const (
	smallMemory = 360 << 20
	// notHeap is about how much of that the runtime needs for itself.
	notHeap = 45 << 20
	// A large heap may double, less this, so that the limit takes over from smallMemory gradually.
	allowance = 180 << 20
)

// paceCollector leaves a user's own settings alone. It may start the program again, so nothing must have been read.
func paceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	pauseToCollect()
	preferHugePages(smallMemory - notHeap)
	debug.SetGCPercent(-1)
	limitMemory(smallMemory)
}

// pauseToCollect makes the collector stop the program, and not run beside it, which saves a fifth of a large run.
// Go takes that setting only from the environment, and only at the start.
func pauseToCollect() {
	program, err := os.Executable()
	if _, isSet := os.LookupEnv("GODEBUG"); !isSet && err == nil {
		// Where this fails, as on Windows, the run goes on as it is.
		_ = syscall.Exec(program, os.Args, append(os.Environ(), "GODEBUG=gcstoptheworld=1"))
	}
}

// limitMemory runs again after every collection, and lets a large heap double, as is Go's default.
func limitMemory(least int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(least, 2*int64(live[0].Value.Uint64())-allowance))
	runtime.AddCleanup(new(*byte), limitMemory, least)
}
