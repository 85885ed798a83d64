// Package tests runs the built commands as a user would. docs/testing.md describes the suites.
package tests

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// binFolder holds the commands, built once for all tests.
var binFolder string

func TestMain(m *testing.M) {
	code, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (code int, err error) {
	if binFolder, err = os.MkdirTemp("", "ferroclass-bin-"); err != nil {
		return 1, err
	}
	defer os.RemoveAll(binFolder)

	build := exec.Command("go", "build", "-trimpath", "-o", binFolder, "../cmd/...")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return 1, fmt.Errorf("building the commands: %w\n%s", err, output)
	}
	return m.Run(), nil
}
