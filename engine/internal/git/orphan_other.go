//go:build !linux

package git

import "syscall"

// endWithThread needs Linux. Elsewhere a git whose caller is killed finishes its work.
func endWithThread(*syscall.SysProcAttr) {}
