package programs

import (
	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

func graphCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "graph [NODE]",
		Short:   "Draw the class hierarchy",
		Long:    "Draws the classes of one node, numbered in merge order, or those of all nodes.",
		Example: "  ferroclass graph -b . web01\n  ferroclass graph -b . --output dot | dot -Tsvg > classes.svg",
		Args:    cli.Args(0, 1),
	}
	q := cli.NewQuestion(command, "dot", "mermaid")
	command.ValidArgsFunction = q.NodeCompletion
	command.RunE = func(_ *cobra.Command, args []string) error {
		inventory, settings, err := q.OpenInventory(len(args) == 0)
		if err != nil {
			return err
		}
		var graph *engine.Graph
		if environment, _ := q.Environment(); len(args) > 0 {
			graph, err = inventory.NodeGraph(args[0], environment)
		} else {
			graph, err = inventory.Graph()
		}
		switch {
		case err != nil:
			return err
		case q.Output == "dot":
			return q.PrintText(graph.DOT())
		case q.Output == "mermaid":
			return q.PrintText(graph.Mermaid())
		}
		return q.Print(graph, settings)
	}
	return command
}
