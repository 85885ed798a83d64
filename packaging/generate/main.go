// Command generate writes the man pages and shell completions below a share/ folder. It is a
// step of the build, and stands outside cmd/ so that it is never installed.
package main

import (
	"log"
	"os"

	"ferroclass/cmd/manual"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate SHARE")
	}
	if err := manual.Write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
