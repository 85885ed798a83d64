// Command parseyaml parses the files that it is given with yaml.v3 and does nothing else.
// Its time is the floor that the cascade is compared with, so it has every advantage that
// ferroclass could take: all cores, no collector, and no decoding past yaml.Node.
package main

import (
	"log"
	"os"
	"runtime/debug"
	"sync"

	"gopkg.in/yaml.v3"
)

func main() {
	debug.SetGCPercent(-1)
	var parsers sync.WaitGroup
	for _, file := range os.Args[1:] {
		parsers.Go(func() {
			if err := parse(file); err != nil {
				log.Fatalf("%s: %v", file, err)
			}
		})
	}
	parsers.Wait()
}

func parse(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var document yaml.Node
	return yaml.Unmarshal(text, &document)
}
