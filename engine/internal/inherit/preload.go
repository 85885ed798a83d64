package inherit

import (
	"hash/fnv"
	"io"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/store"
)

// Preload reads every node, and every class of their environments, so that later edits do not show.
func (h *Hierarchy) Preload() {
	parallel.Each(len(h.nodes), func(place int) { _, _ = h.Node(place) }) // a fault is kept for whoever needs the node
	for _, l := range h.librariesInUse() {
		parallel.Each(len(l.catalog.Entries), func(i int) { l.load(l.class(l.catalog.Entries[i].Name)) })
	}
}

// librariesInUse lists that of the default environment, and then those of the nodes' own.
func (h *Hierarchy) librariesInUse() (inUse []*library) {
	add := func(environment *entity.Environment) {
		if l, fault := h.library(environment); fault == nil && !slices.Contains(inUse, l) {
			inUse = append(inUse, l)
		}
	}
	add(h.DefaultEnvironment)
	for place := range h.nodes {
		if own, fault := h.Node(place); fault == nil && own.Environment != nil {
			add(own.Environment)
		}
	}
	return inUse
}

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
	for _, l := range h.librariesInUse() {
		for name := range l.catalog.Names() {
			c := l.class(name)
			l.load(c)
			add(c.entry, c.entity, c.fault)
		}
	}
	return sum.Sum64()
}
