package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// postponeCollection lets the heap grow to some 128 MB before the first garbage
// collection, which most runs never reach. After it the usual pace applies.
func postponeCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const percent = 3200 // Go's smallest heap goal is 4 MB at 100
	usual := debug.SetGCPercent(percent)
	runtime.AddCleanup(new(*byte), func(usual int) { debug.SetGCPercent(usual) }, usual)
}
