package git

import "syscall"

// endWithThread makes a process end when the thread that started it does.
func endWithThread(process *syscall.SysProcAttr) { process.Pdeathsig = syscall.SIGTERM }
