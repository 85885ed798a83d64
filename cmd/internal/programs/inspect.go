package programs

import (
	"errors"

	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

func explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain NODE PATH",
		Short: "Say why a parameter has its value",
		Long: `Prints a parameter of a node, then each file that wrote to it, in merge order,
and the references behind it. PATH is written as in a reference.`,
		Example: "  ferroclass explain web01 ntp:servers",
		Args:    cli.Args(cobra.ExactArgs(2)),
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
		if err := q.Print(explanation, settings); err != nil || explanation.Err() == nil {
			return err
		}
		return cli.ExitFault
	}
	return command
}

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check",
		Short: "Report all that is wrong with the inventory",
		Long: `Renders every node, reads every file, and reports each fault once, at its line.
The exit code is 65 if there is an error. -v lists unused classes too.`,
		Example: "  ferroclass check --schema schema.yml --strict",
		Args:    cli.Args(cobra.NoArgs),
	}
	var options engine.CheckOptions
	command.Flags().StringArrayVar(&options.Schemas, "schema", nil, "parameters must fit this JSON Schema `FILE`")
	isStrict := command.Flags().Bool("strict", false, "exit with 65 on a warning too")
	q := cli.NewQuestion(command)
	q.AddSecretsFlag()
	command.ValidArgsFunction = cobra.NoFileCompletions
	command.RunE = func(*cobra.Command, []string) error {
		options.Notes, options.ShowSecrets = q.Verbose, q.ShowSecrets
		var findings engine.Findings
		inventory, settings, err := q.OpenInventory(true)
		if fault, ok := errors.AsType[*engine.Error](err); ok && fault.ExitCode() == int(cli.ExitFault) {
			findings, err = fault.Findings(), nil
		} else if err == nil {
			findings, err = inventory.Check(options)
		}
		if err == nil {
			err = q.Print(findings, settings)
		}
		if err == nil && (findings.Count(engine.SeverityError) > 0 || *isStrict && findings.Count(engine.SeverityWarning) > 0) {
			return cli.ExitFault
		}
		return err
	}
	return command
}

func getCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "get NODES [PATH]",
		Short: "Print one parameter of a node, or of many",
		Long: `For scripts. With a node's name it prints the value, a scalar as bare text.
With a glob it prints a map from each matching node that has PATH to its value.
Secrets are not redacted.`,
		Example: "  ferroclass get web01 site:domain\n  ferroclass get '*' address --class role.web",
		Args:    cli.Args(cobra.RangeArgs(1, 2)),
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
		data, err := inventory.Get(args[0], append(args, "")[1], options)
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

func graphCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "graph [NODE]",
		Short:   "Draw the class hierarchy",
		Long:    "Draws the classes of one node, numbered in merge order, or those of all nodes.",
		Example: "  ferroclass graph web01\n  ferroclass graph --output dot | dot -Tsvg > classes.svg",
		Args:    cli.Args(cobra.MaximumNArgs(1)),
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
