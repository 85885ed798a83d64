// Command capi is the engine as a C library: build it with -buildmode=c-shared.
// ferroclass.h declares its two functions, and docs/c-api.md their JSON.
//
// Each group of operations has a file that calls register from its init.
package main

// #include <stdlib.h>
import "C"

import "unsafe"

//export ferroclass_go_call
func ferroclass_go_call(request *C.char) *C.char {
	reply := answer([]byte(C.GoString(request)))
	return C.CString(unsafe.String(unsafe.SliceData(reply), len(reply)))
}

func main() {}
