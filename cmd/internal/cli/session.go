package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"ferroclass/engine"
)

// Session is one run of a command that reads an inventory.
type Session struct {
	// IsAdapter makes the command's own folder the default inventory.
	IsAdapter bool
	// HidesWarnings shows them only with --verbose.
	HidesWarnings bool
	Verbose       bool

	command     *cobra.Command
	flagged     map[string]any // by the name of the setting
	environment string
}

// NewSession gives a command the flags that say how to read the inventory.
func NewSession(command *cobra.Command, further ...Flag) *Session {
	s := &Session{command: command, flagged: map[string]any{}}
	flags := command.Flags()
	flags.SortFlags = false
	for _, list := range [][]Flag{further, inventoryFlags} {
		for _, flag := range list {
			s.addFlag(flag)
		}
	}
	flags.StringVarP(&s.environment, "environment", "e", "", "one node's `ENV`, or the default for all nodes")
	flags.BoolVarP(&s.Verbose, "verbose", "v", false, "report progress on standard error")
	return s
}

// Environment returns what --environment names, if it is given.
func (s *Session) Environment() (name string, isGiven bool) {
	return s.environment, s.command.Flags().Changed("environment")
}

// Open opens the inventory. From here to the first output, long work shows progress.
func (s *Session) Open(settings engine.Settings) (*engine.Inventory, error) {
	start, report := time.Now(), s.Progress()
	inventory, err := engine.Open(settings)
	if err != nil {
		return nil, err
	}
	if s.Verbose {
		s.logf("found %d nodes in %v", len(inventory.NodeNames()), time.Since(start).Round(time.Microsecond))
	}
	return inventory.WithProgress(report), nil
}

// Node renders a node, in the environment that --environment names.
func (s *Session) Node(inventory *engine.Inventory, name string) (*engine.Node, error) {
	if environment, isGiven := s.Environment(); isGiven {
		return inventory.NodeIn(name, environment)
	}
	return inventory.Node(name)
}

// Print writes a result to standard output, and its warnings to standard error.
func (s *Session) Print(data *engine.Data, format engine.Format) error {
	s.warn(data.Warnings())
	return data.Write(os.Stdout, format)
}

// warn ends the progress, and writes warnings to standard error.
func (s *Session) warn(warnings []engine.Diagnostic) {
	progress.end()
	if len(warnings) > 0 && (s.Verbose || !s.HidesWarnings) {
		fmt.Fprintln(os.Stderr, engine.Report(warnings))
	}
}

// logf reports progress, if --verbose asks for it.
func (s *Session) logf(format string, args ...any) {
	if s.Verbose {
		progress.erase()
		fmt.Fprintf(os.Stderr, "%s: %s\n", s.command.Root().Name(), fmt.Sprintf(format, args...))
	}
}
