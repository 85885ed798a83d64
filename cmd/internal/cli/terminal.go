package cli

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"ferroclass/engine"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// takesEscapes reports whether a file is a terminal that can colour and erase text.
func takesEscapes(file *os.File) bool { return isTerminal(file) && os.Getenv("TERM") != "dumb" }

func outputStyle() engine.Style {
	width, _, _ := term.GetSize(int(os.Stdout.Fd())) // zero without a terminal
	return engine.Style{Color: takesEscapes(os.Stdout) && os.Getenv("NO_COLOR") == "", Width: width}
}

// wrapFlags makes the list of flags in the help fit the terminal, or a pager of the usual width.
func wrapFlags(root *cobra.Command) {
	usual := root.UsageFunc()
	root.SetUsageFunc(func(command *cobra.Command) error {
		var usage strings.Builder
		out, flags := command.OutOrStderr(), command.LocalFlags()
		command.SetOut(&usage)
		err := usual(command)
		command.SetOut(out)
		width := cmp.Or(outputStyle().Width, 80)
		command.Print(strings.Replace(usage.String(), flags.FlagUsages(), flags.FlagUsagesWrapped(width), 1))
		return err
	})
}
