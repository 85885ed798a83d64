package programs

import (
	"github.com/spf13/cobra"

	"ferroclass/cmd/internal/cli"
	"ferroclass/engine"
)

// Ansible returns the command ferroclass-ansible.
func Ansible() *cobra.Command {
	command := &cobra.Command{
		Use:   "ferroclass-ansible",
		Short: "Give a reclass inventory to Ansible",
		Long: `A dynamic inventory for Ansible. Nodes are hosts, parameters are their
variables, and classes and applications are groups. Link to it from the
inventory's folder, and give the link to Ansible with -i.`,
		Example: `  ln -s "$(command -v ferroclass-ansible)" /srv/inventory/hosts
  ansible-inventory -i /srv/inventory/hosts --graph`,
	}
	session := cli.NewProgram(command, []cli.Mode{
		{Name: "list", Short: "l", Help: "print all groups and hosts", OfAll: (*engine.Inventory).AnsibleList},
		{Name: "host", Short: "t", Help: "print the variables of one `NODE`", OfNode: (*engine.Node).HostVars},
	}, cli.OutputFlag("json"), cli.KeyStyleFlag(""), cli.Flag{
		Name: "applications-postfix", Setting: "applications_postfix", Value: "TEXT",
		Help: "ends an application's group (default _hosts)",
	})
	session.IsAdapter = true
	session.HidesWarnings = true     // Ansible shows anything on standard error as an error
	session.Preset("output", "json") // whatever the settings file says, Ansible needs JSON
	return command
}
