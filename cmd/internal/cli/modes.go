package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"ferroclass/engine"
)

// Mode is a flag that says what to print: a view of one node, or of all.
type Mode struct {
	Name, Short, Help string
	OfNode            func(*engine.Node) *engine.Data
	OfAll             func(*engine.Inventory) (*engine.Data, error)
}

// NewProgram makes a command run exactly one of the modes.
func NewProgram(command *cobra.Command, modes []Mode, further ...Flag) *Session {
	flags := command.Flags()
	for _, mode := range modes {
		if mode.OfNode != nil {
			flags.StringP(mode.Name, mode.Short, "", mode.Help)
		} else {
			flags.BoolP(mode.Name, mode.Short, false, mode.Help)
		}
	}
	s, nodeFlag := NewSession(command, further...), ""
	for _, mode := range modes {
		if mode.OfNode != nil {
			complete(command, mode.Name, s.completion((*engine.Inventory).NodeNames))
			nodeFlag = cmp.Or(nodeFlag, mode.Name)
		}
	}
	// Cobra's own needs a template to change its words, which stops the linker from dropping unused methods.
	showVersion := flags.BoolP("version", "V", false, "print the version")
	command.Args = strayWord(nodeFlag)
	command.RunE = func(*cobra.Command, []string) error {
		if *showVersion {
			_, err := fmt.Println(command.Name(), engine.Version)
			return err
		}
		return s.runMode(modes)
	}
	return s
}

func (s *Session) runMode(modes []Mode) error {
	mode, err := s.chosenMode(modes)
	if err != nil {
		return err
	}
	settings, err := s.Settings(mode.OfAll != nil)
	if err != nil {
		return err
	}
	inventory, err := s.Open(settings)
	if err != nil {
		return err
	}
	start := time.Now()
	data, err := s.render(inventory, mode)
	if err != nil {
		return err
	}
	s.logf("rendered in %v", time.Since(start).Round(time.Microsecond))
	return s.Print(data, settings.Format())
}

func (s *Session) chosenMode(modes []Mode) (chosen Mode, err error) {
	var names []string
	count := 0
	for _, mode := range modes {
		names = append(names, "--"+mode.Name)
		if s.command.Flags().Changed(mode.Name) {
			chosen = mode
			count++
		}
	}
	if count != 1 {
		return chosen, Usagef("give exactly one of %s", strings.Join(names, ", "))
	}
	return chosen, nil
}

func (s *Session) render(inventory *engine.Inventory, mode Mode) (*engine.Data, error) {
	if mode.OfAll != nil {
		return mode.OfAll(inventory)
	}
	node, err := s.Node(inventory, s.command.Flag(mode.Name).Value.String())
	if err != nil {
		return nil, err
	}
	return mode.OfNode(node), nil
}
