package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// PostponeCollection lets the heap grow to some megabytes before the first garbage
// collection, which most runs never reach. After it the usual pace applies.
func PostponeCollection(megabytes int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const usual, smallestGoal = 100, 4 // in percent, and in megabytes at that pace
	debug.SetGCPercent(usual * megabytes / smallestGoal)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
