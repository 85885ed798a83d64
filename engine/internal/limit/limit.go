// Package limit holds the bounds that keep a hostile or broken inventory from
// exhausting the process. Each is far above what real inventories need.
package limit

import (
	"math"
	"time"
)

// The bounds. Passing one is an ordinary fault of the inventory.
const (
	DefaultFileSize = 8 << 20     // bytes of one file
	Nesting         = 1000        // levels of maps and lists, and of references inside references
	ClassDepth      = 1000        // levels of classes that include classes, or of files that depend on files
	ReferenceSteps  = 10_000      // references that lead to references
	Values          = 10_000_000  // values in one result, with aliases and references expanded
	Text            = 256 << 20   // bytes of text in one result
	MemoryPerByte   = 64          // bytes to merge and resolve one node, for each byte that one file may have
	FilesPerNode    = 8           // how many of the largest files all classes of one node may amount to
	MergedKeys      = 2_000_000   // keys that << copies in one file
	CascadeSteps    = 3 * Values  // keys and items that the sources of a cascade merge
	SchemaAliases   = 100_000     // values that aliases add to a schema
	LinkedEntries   = 100_000     // files and folders that links list once more
	CostlyNodes     = 1           // nodes that a request goes on after, of those that were slow to fail
	IntegerDigits   = 4300        // as in Python
	PatternTime     = time.Second // one match of a regular expression
)

// Scaled returns a bound that grows with the setting max_file_size, but does not shrink with it.
func Scaled(factor int, maxFileSize int64) int {
	return factor * int(min(max(maxFileSize, DefaultFileSize), int64(math.MaxInt/factor)))
}
