// Command ferroclass renders and inspects reclass inventories.
package main

import (
	"ferroclass/cmd/internal/cli"
	"ferroclass/cmd/internal/programs"
)

func main() { cli.Main(programs.Ferroclass) }
