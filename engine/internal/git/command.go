// Package git runs the git program: it keeps clones up to date, and reads
// commits from their objects without a checkout.
package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// inherited are the variables by which a hook or an alias points git at its own repository.
var inherited = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_CONFIG",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_NAMESPACE",
	"GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_REPLACE_REF_BASE",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// patience ends a git that waits for a dead network.
const patience = 10 * time.Minute

// command is one run of git. It has no terminal, so nothing that it starts can prompt.
type command struct {
	*exec.Cmd
	stderr  strings.Builder
	timeout context.Context
	release context.CancelFunc
}

func (e Environ) command(folder string, args ...string) *command {
	c := &command{}
	c.timeout, c.release = context.WithTimeout(context.Background(), patience)
	program, err := e.findGit()
	c.Cmd = exec.CommandContext(c.timeout, program, args...)
	c.Err = err
	c.Dir, c.Stderr, c.SysProcAttr, c.WaitDelay = folder, &c.stderr, &syscall.SysProcAttr{Setsid: true}, time.Second
	c.Cancel = func() error { return syscall.Kill(-c.Process.Pid, syscall.SIGTERM) }
	c.Env = slices.DeleteFunc(e.list(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(inherited, name)
	})
	c.Env = append(c.Env, "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never", "GIT_FLUSH=1")
	return c
}

// output runs the command, and returns what it printed without the last line break.
func (c *command) output() (string, error) {
	endWithThread(c.SysProcAttr) // without a terminal, Ctrl-C does not reach it
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer c.release()
	var printed strings.Builder
	c.Stdout = &printed
	err := c.start()
	if err == nil {
		err = c.Wait()
	}
	return strings.TrimSuffix(printed.String(), "\n"), c.failure(err)
}

// failure puts git's own words, if it had any, in place of an error.
func (c *command) failure(err error) error {
	switch said := strings.TrimSpace(c.stderr.String()); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // a shared SSH connection can keep standard error open
		return nil
	case errors.Is(c.timeout.Err(), context.DeadlineExceeded):
		return fmt.Errorf("git did not finish within %v", patience)
	case said != "":
		return errors.New(strings.TrimPrefix(said, "fatal: "))
	}
	return fmt.Errorf("running git: %w", err)
}
