package engine_test

import (
	"log"
	"os"

	"ferroclass/engine"
)

func Example() {
	settings := engine.DefaultSettings()
	settings.InventoryBaseURI, settings.AutomaticParameters = "testdata/example", false
	inventory, err := engine.Open(settings)
	if err != nil {
		log.Fatal(err)
	}
	node, err := inventory.Node("web01")
	if err != nil {
		log.Fatal(err)
	}
	if err := node.Parameters().Write(os.Stdout, engine.Format{YAML: true}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// domain: fra.example.com
	// ntp_servers:
	// - ntp.fra.example.com
	// - 10.0.0.9
}
