package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// postponeCollection lets the heap grow to some 500 MB before the first garbage collection. Most of
// what a run builds lasts to its end, so collecting sooner takes a quarter of the time and frees little.
func postponeCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstGoal, smallestGoal = 512, 4 // in megabytes; the latter is Go's at its usual pace
	usual := debug.SetGCPercent(100 * firstGoal / smallestGoal)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
