package git

import (
	"os/exec"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestGitInheritsNoBlockedSignal(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	runtime.LockOSThread() // never unlocked, so the thread and its mask end with the test
	var term unix.Sigset_t
	term.Val[0] = 1 << (unix.SIGTERM - 1)
	require.NoError(t, unix.PthreadSigmask(unix.SIG_BLOCK, &term, nil))

	_, err := Environ{}.command(t.TempDir(), "-c", "alias.end=!kill -TERM $PPID; sleep 2 >&- 2>&-; :", "end").output()
	require.ErrorContains(t, err, "terminated")
}
