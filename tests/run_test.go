package tests

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// timeLimit ends a program that hangs. It is no measure of speed.
const timeLimit = time.Minute

// outcome is what a program left behind. In both outputs its working directory reads $ROOT.
type outcome struct {
	stdout, stderr string
	exit           int
}

var goStackTrace = regexp.MustCompile(`(?m)^(panic:|goroutine \d+|fatal error:)`)

// run runs one of our commands in root, which is also its home folder.
func run(t *testing.T, root, command string, args ...string) outcome {
	t.Helper()
	return runProgram(t, root, filepath.Join(binFolder, command), args...)
}

// runShell runs a shell command line in root, with our commands on the PATH.
func runShell(t *testing.T, root, line string) outcome {
	t.Helper()
	return runProgram(t, root, "sh", "-c", line)
}

// runProgram runs any program in root. A hang, a signal or a Go stack trace fails the test.
func runProgram(t *testing.T, root, program string, args ...string) outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	defer cancel()

	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = root, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "HOME="+root, "PATH="+binFolder+string(os.PathListSeparator)+os.Getenv("PATH"))
	cmd.WaitDelay = time.Second
	err := cmd.Run()

	require.NoError(t, ctx.Err(), "%s gave no answer", cmd)
	require.True(t, cmd.ProcessState != nil && cmd.ProcessState.Exited(), "%s: %v\n%s", cmd, err, &stderr)
	require.NotRegexp(t, goStackTrace, stderr.String(), "%s crashed", cmd)
	return outcome{
		stdout: strings.ReplaceAll(stdout.String(), root, "$ROOT"),
		stderr: strings.ReplaceAll(stderr.String(), root, "$ROOT"),
		exit:   cmd.ProcessState.ExitCode(),
	}
}
