package inherit

import (
	"hash/fnv"
	"io"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/store"
)

// Digest sums up the names and contents of what Preload reads, alike in every process.
func (h *Hierarchy) Digest() uint64 {
	sum := fnv.New64a()
	var last *diag.File // all entries of a one-file inventory share it
	add := func(entry *store.Entry, content *entity.Entity, fault *diag.Fault) {
		_, _ = io.WriteString(sum, "\x00"+entry.URI()+"\x00")
		if fault != nil {
			_, _ = io.WriteString(sum, fault.Message)
		} else if file := content.Pos.File; file != nil && file != last {
			sum.Write(file.Text)
			last = file
		}
	}
	for place := range h.nodes {
		content, fault := h.Node(place)
		add(&h.snapshot.Nodes.Entries[place], content, fault)
	}
	if l, fault := h.library(h.DefaultEnvironment); fault == nil {
		for name := range l.catalog.Names() {
			c := l.class(name)
			l.load(c)
			add(c.entry, c.entity, c.fault)
		}
	}
	return sum.Sum64()
}
