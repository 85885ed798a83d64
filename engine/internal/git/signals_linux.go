package git

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// start starts git with no signal blocked. It would inherit the thread's mask,
// which in the C library blocks all, and then SIGTERM could not end it.
func (c *command) start() error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var none, before unix.Sigset_t
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &none, &before); err != nil {
		return err
	}
	defer unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil) //nolint:errcheck // the same call has just worked
	return c.Start()
}
