package programs

import (
	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

// Salt returns the command ferroclass-salt.
func Salt() *cobra.Command {
	command := &cobra.Command{
		Use:   "ferroclass-salt",
		Short: "Print the pillar and top data of a reclass inventory",
		Long: `Prints what Salt gets from the ferroclass adapters: a node's parameters as its
pillar, and its applications as its states.`,
		Example: `  ferroclass-salt -b /srv/inventory --pillar web01
  ferroclass-salt -b /srv/inventory --top`,
	}
	session := cli.NewProgram(command, []cli.Mode{
		{Name: "pillar", Short: "p", Help: "print the pillar of one `NODE`", OfNode: (*engine.Node).Pillar},
		{Name: "top", Short: "t", Help: "print the top file for all nodes", OfAll: (*engine.Inventory).Top},
		{Name: "formulas", Short: "f", Help: "print the states of one `NODE`", OfNode: (*engine.Node).Formulas},
	}, cli.OutputFlag("yaml"), cli.KeyStyleFlag(""))
	session.IsAdapter = true
	return command
}
