// Package programs defines the three commands: their help, flags, modes and subcommands.
package programs

import (
	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

// Ferroclass returns the command ferroclass.
func Ferroclass() *cobra.Command {
	command := &cobra.Command{
		Use:   "ferroclass",
		Short: "Render and inspect reclass inventories",
		Long: `Merges the classes of each node of an inventory, resolves its references and
queries, and prints the result. The inventory is the folder that holds nodes/
and classes/; name it with -b.

Settings come from the first reclass-config.yml in the working directory, the
folder of -b, ~/.config/reclass, ~, /etc/reclass or the command's own folder.
Flags win over it.`,
		Example: `  ferroclass -b /srv/inventory --nodeinfo web01
  ferroclass -b /srv/inventory --inventory --output json`,
	}
	cli.NewProgram(command, []cli.Mode{
		{Name: "nodeinfo", Short: "n", Help: "print all about one `NODE`", OfNode: (*engine.Node).Info},
		{Name: "inventory", Short: "i", Help: "print all about every node", OfAll: (*engine.Inventory).Info},
		{Name: "nodeapps", Short: "f", Help: "print the applications of one `NODE`", OfNode: (*engine.Node).Apps},
	}, cli.OutputFlag("yaml"), cli.KeyStyleFlag("p"))
	command.AddCommand(explainCommand(), checkCommand(), getCommand(), graphCommand(), diffCommand(), encCommand(), cascadeCommand())
	return command
}
