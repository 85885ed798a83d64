package programs

import (
	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

func explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain NODE PATH",
		Short: "Say why a parameter has its value",
		Long: `Prints a parameter of a node, then each file that wrote to it, in merge order,
and the references behind it. PATH is the keys below parameters, joined by
colons as in a reference.`,
		Example: "  ferroclass explain -b . web01 ntp:servers",
		Args:    cli.Args(2, 2),
	}
	q := cli.NewQuestion(command)
	q.AddSecretsFlag()
	command.ValidArgsFunction = q.NodeAndPathCompletion
	command.RunE = func(_ *cobra.Command, args []string) error {
		inventory, settings, err := q.OpenInventory(false)
		if err != nil {
			return err
		}
		environment, _ := q.Environment()
		explanation, err := inventory.Explain(args[0], args[1], engine.ExplainOptions{Environment: environment, ShowSecrets: q.ShowSecrets})
		if err != nil {
			return err
		}
		if err := q.Print(explanation, settings); err != nil {
			return err
		}
		if explanation.Err() != nil { // it has been printed with the explanation
			return cli.ExitFault
		}
		return nil
	}
	return command
}
