// Command parseyaml parses the files that it is given with yaml.v3 and does nothing else.
// Its time is the floor that the cascade is compared with, so it has every advantage that
// ferroclass could take: all cores, no collector, and no decoding past yaml.Node.
// With -plain it gives up the first two, as an ordinary program would.
package main

import (
	"flag"
	"log"
	"os"
	"runtime/debug"
	"sync"

	"gopkg.in/yaml.v3"
)

func main() {
	plain := flag.Bool("plain", false, "parse one file after the other, with the collector on")
	flag.Parse()
	if !*plain {
		debug.SetGCPercent(-1)
	}
	var parsers sync.WaitGroup
	for _, file := range flag.Args() {
		parsers.Go(func() {
			if err := parse(file); err != nil {
				log.Fatalf("%s: %v", file, err)
			}
		})
		if *plain {
			parsers.Wait()
		}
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
