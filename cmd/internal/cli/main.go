// Package cli is what the commands share: flags, the search for settings, output and exit codes.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"ferroclass/engine"
)

// The exit codes that no diagnostic of the engine carries.
const (
	exitUsage    = 2
	exitSoftware = 70
)

// Exit ends a command that has said all that it had to, with this exit code.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("exit %d", int(e)) }

// Main runs a command and exits.
func Main(build func() *cobra.Command) {
	postponeCollection()
	os.Exit(execute(build()))
}

func execute(root *cobra.Command) (code int) {
	defer func() {
		if cause := recover(); cause != nil {
			progress.end()
			fmt.Fprintf(os.Stderr, "%s: internal error, please report it: %v\n", root.Name(), cause)
			code = exitSoftware
		}
	}()
	root.SilenceErrors, root.SilenceUsage = true, true
	wrapFlags(root)
	root.SetFlagErrorFunc(flagError)
	command, err := root.ExecuteC()
	progress.end()
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[Exit](err); ok {
		return int(exit)
	}
	if fault, ok := errors.AsType[*engine.Error](err); ok {
		fmt.Fprintln(os.Stderr, fault)
		return fault.ExitCode()
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return exitUsage
	}
	return exitSoftware
}
