// Package engine renders reclass inventories. The commands, the C library and
// the Python package are all callers of it.
//
// Start from [DefaultSettings], [Open] the inventory, and ask it for one [Node]
// or for a view of all nodes. Results are [Data], which can be written as JSON
// or YAML or turned into Go values. Every error of an inventory or its settings
// is an [*Error], which holds its diagnostics as data.
//
// A long-lived program opens through a [Cache], which parses a file again only
// when it has changed. Inventories, nodes and results are safe for concurrent use.
package engine

// Version is the release of ferroclass. The packages take theirs from here.
const Version = "0.1.0"
