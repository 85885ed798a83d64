package programs

import (
	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
)

func encCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "enc NODE",
		Short: "Classify a node for Puppet",
		Long: `Puppet's external node classifier. The node's applications are its Puppet
classes, with :: for each dot, and its parameters are top-scope variables.`,
		Example: `  # puppet.conf
  node_terminus = exec
  external_nodes = /usr/bin/ferroclass enc -b /srv/inventory --`,
		Args: cli.Args(1, 1),
	}
	session := cli.NewSession(command, cli.OutputFlag("yaml"), cli.KeyStyleFlag("p"))
	session.Preset("output", "yaml") // whatever the settings file says, Puppet reads YAML
	command.ValidArgsFunction = session.NodeCompletion
	command.RunE = func(_ *cobra.Command, args []string) error { return classify(session, args[0]) }
	return command
}

func classify(session *cli.Session, name string) error {
	settings, err := session.Settings(false)
	if err != nil {
		return err
	}
	inventory, err := session.Open(settings)
	if err != nil {
		return err
	}
	node, err := session.Node(inventory, name)
	if err != nil {
		return err
	}
	data, err := node.PuppetENC()
	if err != nil {
		return err
	}
	return session.Print(data, settings.Format())
}
