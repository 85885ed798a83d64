package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// usageError is a mistake on the command line.
type usageError struct{ error }

// Usagef describes a mistake on the command line.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Args accepts from least to most arguments, and calls them what the command's Use does.
func Args(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		name, wanted, _ := strings.Cut(command.Use, " ")
		switch {
		case len(args) < least:
			return Usagef("%s needs %s", name, wanted)
		case len(args) <= most:
			return nil
		case most == 0:
			return Usagef("unexpected argument %q: %s takes only flags", args[0], name)
		}
		return Usagef("unexpected argument %q: %s takes %s", args[most], name, wanted)
	}
}

// OptionalArg returns an argument, or "" if the command line ends before it.
func OptionalArg(args []string, index int) string {
	if index < len(args) {
		return args[index]
	}
	return ""
}

// strayWord refuses any argument of a program. It may be a mistyped subcommand, a flag without its dashes, or a node.
func strayWord(nodeFlag string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		command.SuggestionsMinimumDistance = mostTypos
		if near := command.SuggestionsFor(args[0]); len(near) > 0 {
			return Usagef("unknown command %q; did you mean %s?", args[0], near[0])
		}
		if command.Flags().Lookup(args[0]) != nil {
			return Usagef("unexpected argument %q; did you mean --%[1]s?", args[0])
		}
		return Usagef("unexpected argument %q; to name a node, use --%s", args[0], nodeFlag)
	}
}

const mostTypos = 2

// flagError adds to an unknown long flag those that it resembles or shortens.
func flagError(command *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown || unknown.GetSpecifiedShortnames() != "" {
		return usageError{err}
	}
	names := &cobra.Command{SuggestionsMinimumDistance: mostTypos} // cobra suggests only among subcommands
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		names.AddCommand(&cobra.Command{Use: flag.Name, Run: func(*cobra.Command, []string) {}})
	})
	if near := names.SuggestionsFor(unknown.GetSpecifiedName()); len(near) > 0 {
		return Usagef("%w; did you mean --%s?", err, strings.Join(near, " or --"))
	}
	return usageError{err}
}
