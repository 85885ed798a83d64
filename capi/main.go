// Command capi is the engine as a C library: build it with -buildmode=c-shared.
// ferroclass.h declares its two functions, and docs/c-api.md their JSON.
//
// Each group of operations has a file that calls register from its init.
package main

// It stands apart from the cgo file, so that "go install ./...", which pre-commit runs, needs no C compiler.
func main() {}
