// Command profile writes a CPU profile of rendering inventories from cold, as the commands do.
package main

import (
	"errors"
	"flag"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"time"

	"ferroclass/engine"
)

func main() {
	output := flag.String("o", "cpu.pprof", "the profile to write")
	each := flag.Duration("time", 3*time.Second, "how long to render each inventory")
	node := flag.String("node", "", "render only this node")
	allocations := flag.String("allocs", "", "also write a profile of allocations")
	flag.Parse()
	file, err := os.Create(*output)
	must(err)
	debug.SetGCPercent(-1) // a command seldom lives to collect
	must(pprof.StartCPUProfile(file))
	for _, folder := range flag.Args() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		runs := uint64(0)
		for start := time.Now(); time.Since(start) < *each; runs++ {
			must(render(folder, *node, engine.Format{YAML: runs%2 == 1}))
			runtime.GC()
		}
		runtime.ReadMemStats(&after)
		log.Printf("%s: %d runs, each with %d allocations of %d kB in all",
			folder, runs, (after.Mallocs-before.Mallocs)/runs, (after.TotalAlloc-before.TotalAlloc)/runs/1000)
	}
	pprof.StopCPUProfile()
	must(file.Close())
	if *allocations != "" {
		file, err := os.Create(*allocations)
		must(err)
		must(errors.Join(pprof.Lookup("allocs").WriteTo(file, 0), file.Close()))
	}
}

func render(folder, name string, format engine.Format) error {
	settings := engine.DefaultSettings()
	settings.InventoryBaseURI = folder
	inventory, err := engine.Open(settings)
	if err != nil {
		return err
	}
	if name != "" {
		node, err := inventory.Node(name)
		if err != nil {
			return err
		}
		return node.Info().Write(io.Discard, format)
	}
	info, err := inventory.Info()
	if err != nil {
		return err
	}
	return info.Write(io.Discard, format)
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
