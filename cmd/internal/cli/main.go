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

// usageError is a mistake on the command line.
type usageError struct{ error }

// Usagef describes a mistake on the command line.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Exit ends a command that has said all that it had to, with this exit code.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("exit %d", int(e)) }

// Main runs a command and exits.
func Main(build func() *cobra.Command) {
	PostponeCollection(128)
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
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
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

// Args makes a check of a command's arguments fail as a mistake on the command line.
func Args(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			return usageError{err}
		}
		return nil
	}
}

// OptionalArg returns an argument, or "" if the command line ends before it.
func OptionalArg(args []string, index int) string {
	if index < len(args) {
		return args[index]
	}
	return ""
}
