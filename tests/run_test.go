package tests

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

// environment makes root the home folder, and keeps the git settings of whoever runs the tests out.
func environment(root string) []string {
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") || strings.HasPrefix(variable, "XDG_CONFIG_HOME=")
	})
	return append(variables, "HOME="+root, "PWD="+root, "PATH="+binFolder+string(os.PathListSeparator)+os.Getenv("PATH"),
		"LANGUAGE=C", "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@example.com")
}

// runProgram runs any program in root. A hang, a signal or a Go stack trace fails the test.
func runProgram(t *testing.T, root, program string, args ...string) outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	defer cancel()

	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = root, &stdout, &stderr
	cmd.Env = environment(root)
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
