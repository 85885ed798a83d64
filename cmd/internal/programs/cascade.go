package programs

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

// cascadeRun is the command line of the subcommand cascade.
type cascadeRun struct {
	*cli.Question
	options engine.CascadeOptions
	layers  []string
	explain string
}

func cascadeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "cascade",
		Short: "Compose parameters from fixed layers of files",
		Long: `Merges the files of a workplace, a project and a task, and prints the
parameters with their sources, provenance and conflicts. The layers are, least
specific first:

  ` + strings.Join(engine.CascadeLayers()[:6], ", ") + ",\n  " + strings.Join(engine.CascadeLayers()[6:], ", "),
		Example: `  ferroclass cascade --project shop --task import --export
  ferroclass cascade --layer core=defaults.yaml --layer project=shop.yaml
  ferroclass cascade --explain php:memory_limit`,
		Args: cli.Args(0, 0),
	}
	r := &cascadeRun{}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&r.options.Project, "project", "", "the project's `DIR` (default ., unless --layer is given)")
	flags.StringVar(&r.options.Workplace, "workplace", "", "the workplace's `DIR` (default: as the project says)")
	flags.StringVar(&r.options.Task, "task", "", "add the task of this `ID`, its process and stage")
	flags.StringArrayVar(&r.layers, "layer", nil, "add a file to a layer, as `NAME=FILE` (repeatable)")
	flags.StringArrayVar(&r.options.AllowOverride, "allow-override", nil, "pass the locks on `PATH` and below (repeatable)")
	flags.BoolVar(&r.options.Strict, "strict", false, "fail on a warning")
	flags.BoolVar(&r.options.Export, "export", false, "redact secrets in the parameters too")
	flags.StringVar(&r.explain, "explain", "", "print the history of one `PATH` instead")
	r.Question = cli.NewDataQuestion(command)
	command.RunE = func(*cobra.Command, []string) error { return r.run(flags.Changed("explain")) }
	return command
}

func (r *cascadeRun) run(explains bool) error {
	for _, given := range r.layers {
		layer, file, _ := strings.Cut(given, "=")
		if file == "" {
			return cli.Usagef("--layer takes NAME=FILE, not %q", given)
		}
		r.options.Layers = append(r.options.Layers, engine.LayerFile{Layer: layer, File: file})
	}
	configured, err := r.Settings(false)
	if err != nil {
		return err
	}
	// No other setting counts, so that the same files give the same bytes everywhere.
	r.options.MaxFileSize = configured.MaxFileSize
	if !explains {
		result, err := engine.Cascade(r.options)
		if err != nil {
			return err
		}
		return r.Session.Print(result, engine.Format{YAML: r.Output != "json"})
	}
	history, err := engine.ExplainCascade(r.options, r.explain)
	if err != nil {
		return err
	}
	r.Output = cmp.Or(r.Output, "text")
	return r.Print(history, engine.DefaultSettings())
}
