// Package manual derives man pages and shell completions from the commands' own help.
// No command imports it.
package manual

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/programs"
)

// Write puts the files below share, where man, bash, zsh and fish look for them.
func Write(share string) error {
	var err error
	path := func(folder, name string) string {
		folder = filepath.Join(share, folder)
		err = errors.Join(err, os.MkdirAll(folder, 0o755))
		return filepath.Join(folder, name)
	}
	keep := func(results ...error) { err = errors.Join(err, errors.Join(results...)) }

	roots := []*cobra.Command{programs.Ferroclass(), programs.Ansible(), programs.Salt()}
	for _, root := range roots {
		keep(
			root.GenBashCompletionFileV2(path("bash-completion/completions", root.Name()), true),
			root.GenZshCompletionFile(path("zsh/site-functions", "_"+root.Name())),
			root.GenFishCompletionFile(path("fish/vendor_completions.d", root.Name()+".fish"), true),
		)
		for _, command := range family(root) {
			keep(os.WriteFile(path("man/man1", pageName(command)+".1"), []byte(page(command, roots)), 0o644))
		}
	}
	return err
}

// family lists a command and all subcommands below it.
func family(command *cobra.Command) []*cobra.Command {
	commands := []*cobra.Command{command}
	for _, child := range subcommands(command) {
		commands = append(commands, family(child)...)
	}
	return commands
}

func subcommands(command *cobra.Command) (shown []*cobra.Command) {
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			shown = append(shown, child)
		}
	}
	return shown
}
