package programs

import (
	"errors"

	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check",
		Short: "Report all that is wrong with the inventory",
		Long: `Renders every node, reads every file, and reports each fault once, at its line.
The exit code is 65 if there is an error. -v lists unused classes too.`,
		Example: "  ferroclass check -b .\n  ferroclass check -b . --schema schema.yml --strict",
		Args:    cli.Args(0, 0),
	}
	var options engine.CheckOptions
	command.Flags().StringArrayVar(&options.Schemas, "schema", nil, "parameters must fit this JSON Schema `FILE`")
	isStrict := command.Flags().Bool("strict", false, "exit with 65 on a warning too")
	q := cli.NewQuestion(command)
	q.AddSecretsFlag()
	command.ValidArgsFunction = cobra.NoFileCompletions
	command.RunE = func(*cobra.Command, []string) error {
		options.Notes, options.ShowSecrets = q.Verbose, q.ShowSecrets
		findings, settings, err := check(q, options)
		if err != nil {
			return err
		}
		if err := q.Print(findings, settings); err != nil {
			return err
		}
		if findings.Count(engine.SeverityError) > 0 || *isStrict && findings.Count(engine.SeverityWarning) > 0 {
			return cli.ExitFault
		}
		return nil
	}
	return command
}

// check takes a fault in the data that keeps the inventory from being opened, such as a class that is defined twice, as a finding.
func check(q *cli.Question, options engine.CheckOptions) (engine.Findings, engine.Settings, error) {
	inventory, settings, err := q.OpenInventory(true)
	if fault, ok := errors.AsType[*engine.Error](err); ok && fault.ExitCode() == int(cli.ExitFault) {
		return fault.Findings(), settings, nil
	}
	if err != nil {
		return nil, settings, err
	}
	findings, err := inventory.Check(options)
	return findings, settings, err
}
