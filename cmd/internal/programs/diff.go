package programs

import (
	"slices"

	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

// exitDifferent is what diff and git diff exit with.
const exitDifferent cli.Exit = 1

func diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff [OLD [NEW]]",
		Short: "Show what a change does to each node",
		Long: `Renders every node before and after a change, and shows what differs. A side is
a git revision, an inventory folder, or a file with the JSON of --inventory,
from ferroclass or reclass. OLD is HEAD unless given, and NEW is the inventory
on disk. With -v, no value is cut short and every node is named.`,
		Example: `  ferroclass diff -b .
  ferroclass diff -b . origin/main HEAD --exit-code
  ferroclass diff -b . saved-from-reclass.json`,
		Args: cli.Args(0, 2),
	}
	setsExitCode := command.Flags().Bool("exit-code", false, "exit with 1 if anything differs")
	question := cli.NewQuestion(command)
	question.AddSecretsFlag()
	command.RunE = func(_ *cobra.Command, sides []string) error { return runDiff(question, sides, *setsExitCode) }
	return command
}

func runDiff(question *cli.Question, sides []string, setsExitCode bool) error {
	if slices.Contains(sides, "") { // as from a shell variable that is not set
		return cli.Usagef("the name of a side is empty")
	}
	settings, err := question.Settings(true)
	if err != nil {
		return err
	}
	difference, err := engine.Diff(settings, engine.DiffOptions{
		Old: cli.OptionalArg(sides, 0), New: cli.OptionalArg(sides, 1), ShowSecrets: question.ShowSecrets,
		SettingsFolders: question.SettingsFolders(), Flags: question.Flags(true), Progress: question.Progress(),
	})
	if err != nil {
		return err
	}
	if question.Verbose {
		difference = difference.Unabridged()
	}
	switch err := question.Print(difference, settings); {
	case err != nil:
		return err
	case difference.HasFaults():
		return cli.ExitFault
	case setsExitCode && !difference.IsEmpty():
		return exitDifferent
	}
	return nil
}
