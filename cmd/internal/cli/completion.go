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

// completion offers the names that list finds in the inventory. A broken inventory offers none.
func (s *Session) completion(list func(*engine.Inventory) []string) cobra.CompletionFunc {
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

// NodeCompletion completes the first argument of a command with a node's name.
func (s *Session) NodeCompletion(command *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return s.completion((*engine.Inventory).NodeNames)(command, args, start)
}

// NodeAndPathCompletion also completes the second argument, with a path of that node, one key at a time.
func (s *Session) NodeAndPathCompletion(command *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
	if len(args) != 1 {
		return s.NodeCompletion(command, args, start)
	}
	paths, directive := s.completion(func(inventory *engine.Inventory) []string {
		return inventory.KeyPaths(args[0], start)
	})(command, args, start)
	return paths, directive | cobra.ShellCompDirectiveNoSpace
}

// CompleteClasses completes a flag with the names of classes.
func (s *Session) CompleteClasses(flag string) {
	complete(s.command, flag, s.completion(func(inventory *engine.Inventory) []string {
		names, _ := inventory.ClassNames() // none if they cannot be listed
		return names
	}))
}
