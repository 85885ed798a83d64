package programs

import (
	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

func getCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "get NODES [PATH]",
		Short: "Print one parameter of a node, or of many",
		Long: `For scripts. With a node's name it prints the value, a scalar as bare text.
With a glob it prints a map from each matching node that has PATH to its value.
Secrets are not redacted.`,
		Example: "  ferroclass get -b . web01 site:domain\n  ferroclass get -b . '*' host:address --class role.web",
		Args:    cli.Args(1, 2),
	}
	var options engine.GetOptions
	command.Flags().StringArrayVar(&options.Classes, "class", nil, "only nodes with this `CLASS` (repeatable)")
	command.Flags().StringArrayVar(&options.Applications, "application", nil, "only nodes with this `APP` (repeatable)")
	q := cli.NewQuestion(command)
	q.CompleteClasses("class")
	command.ValidArgsFunction = q.NodeAndPathCompletion
	command.RunE = func(_ *cobra.Command, args []string) error {
		inventory, settings, err := q.OpenInventory(engine.IsGlob(args[0]))
		if err != nil {
			return err
		}
		options.Environment, _ = q.Environment()
		data, err := inventory.Get(args[0], cli.OptionalArg(args, 1), options)
		if err != nil {
			return err
		}
		return q.Print(bareData{data}, settings)
	}
	return command
}

// bareData is data as an answer.
type bareData struct{ data *engine.Data }

func (b bareData) Data() *engine.Data             { return b.data }
func (b bareData) Text(style engine.Style) string { return b.data.Text(style) }
