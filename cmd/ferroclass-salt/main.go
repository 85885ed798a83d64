// Command ferroclass-salt prints pillar and top data for Salt.
package main

import (
	"ferroclass/cmd/internal/cli"
	"ferroclass/cmd/internal/programs"
)

func main() { cli.Main(programs.Salt) }
