package main

// ballast makes Go's collector wait until some 16 MB are garbage. Without it a
// first call stops for several collections, and a warm host for one every few
// calls. It is never written, so it takes no memory of its own.
var ballast []byte //nolint:unused // it works by being there

// The compiler could place a variable's initial value outside the heap.
func init() { ballast = make([]byte, 16<<20) }
