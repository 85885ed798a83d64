// Command ferroclass-ansible is a dynamic inventory for Ansible.
package main

import (
	"ferroclass/cmd/internal/cli"
	"ferroclass/cmd/internal/programs"
)

func main() { cli.Main(programs.Ansible) }
