package main

// #include <stdlib.h>
import "C"

import "unsafe"

//export ferroclass_go_call
func ferroclass_go_call(request *C.char) *C.char {
	reply := answer([]byte(C.GoString(request)))
	return C.CString(unsafe.String(unsafe.SliceData(reply), len(reply)))
}
