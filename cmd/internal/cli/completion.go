package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ferroclass/engine"
)

func complete(command *cobra.Command, flag string, completion cobra.CompletionFunc) {
	if err := command.RegisterFlagCompletionFunc(flag, completion); err != nil {
		panic(err) // the command lacks the flag
	}
}

// Completion offers the names that list finds in the inventory. A broken inventory offers none.
func (s *Session) Completion(list func(*engine.Inventory) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, start string) ([]string, cobra.ShellCompDirective) {
		var names []string
		if settings, err := s.Settings(true); err == nil {
			if inventory, err := engine.Open(settings); err == nil {
				names = slices.DeleteFunc(list(inventory), func(name string) bool { return !strings.HasPrefix(name, start) })
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
