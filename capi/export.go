package main

// #include <stdlib.h>
// void restore_file_limit(void);
import "C"

import "unsafe"

func init() { C.restore_file_limit() }

//export ferroclass_go_call
func ferroclass_go_call(request *C.char) *C.char {
	reply := answer([]byte(C.GoString(request)))
	return C.CString(unsafe.String(unsafe.SliceData(reply), len(reply)))
}
