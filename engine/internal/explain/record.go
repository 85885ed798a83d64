// Package explain holds the history of one value, and shows it as data or as text.
// Whoever fills a record redacts its values.
package explain

import (
	"cmp"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// Effect is what a write did.
type Effect string

// The effects.
const (
	Set      Effect = "set"
	Merged   Effect = "merged"
	Appended Effect = "appended"
	Replaced Effect = "replaced"
	Deleted  Effect = "deleted"
	Ignored  Effect = "ignored"
)

// EffectOf names what the merge did. A write that clashes changes nothing.
func EffectOf(effect merge.Effect) Effect { return effects[effect] }

var effects = map[merge.Effect]Effect{
	merge.Sets: Set, merge.Merges: Merged, merge.Appends: Appended, merge.Replaces: Replaced,
	merge.Deletes: Deleted, merge.Ignores: Ignored, merge.Clashes: Ignored,
}

// Record says why a path has its value.
type Record struct {
	Node   string // empty in a cascade
	Path   string
	Value  *value.Value // nil if the path is not set, or fails
	Fails  bool
	Layers []Layer // in merge order

	// References holds a record for each reference and query behind the value, however indirectly. Those have none.
	References []*Record
	// Answered names the nodes that answered, if Path is a query; it is nil for any other.
	Answered []string
}

// Layer is one write to the path, or above it.
type Layer struct {
	Pos     diag.Pos     // of the key
	Via     []string     // the classes from the node's own entry down to the file
	Name    string       // the layer of a cascade, in place of Via
	Written *value.Value // finished; a reference is its text
	Effect  Effect

	Above       string // the path that was written, if it lies above the record's
	Remark      string // such as "written as ~servers"
	DiscardedBy int    // the number of a later layer, counted from 1; zero if the write lasts
	Fails       bool
	Uses        []Use // what the write gave the value through references
}

// Use is one reference or query, and the record of what it gave.
type Use struct {
	Source     string // such as ${site:domain}
	HasDefault bool
	Record     *Record
}

// Data returns the record as a value.
func (r *Record) Data() *value.Value {
	var data value.MapBuilder
	data.Set("node", textOrNull(r.Node))
	data.Set("path", value.Of(r.Path))
	data.Set("value", cmp.Or(r.Value, value.None))
	layers, references := make([]*value.Value, len(r.Layers)), make([]*value.Value, len(r.References))
	for i := range r.Layers {
		layers[i] = r.Layers[i].data()
	}
	for i, reference := range r.References {
		references[i] = reference.Data()
	}
	data.Set("layers", value.NewList(layers, diag.Pos{}))
	data.Set("references", value.NewList(references, diag.Pos{}))
	if r.Answered != nil {
		data.Set("nodes", value.ListOf(r.Answered))
	}
	return data.Map(diag.Pos{})
}

func (l *Layer) data() *value.Value {
	var data value.MapBuilder
	data.Set("file", textOrNull(l.Pos.FileName()))
	data.Set("line", value.IntOrNull(int(l.Pos.Line)))
	data.Set("via", value.ListOf(l.Via))
	if l.Name != "" {
		data.Set("layer", value.Of(l.Name))
	}
	data.Set("written", l.Written)
	data.Set("effect", value.Of(string(l.Effect)))
	if l.Above != "" {
		data.Set("at", value.Of(l.Above))
	}
	return data.Map(diag.Pos{})
}

func textOrNull(text string) *value.Value {
	if text == "" {
		return value.None
	}
	return value.Of(text)
}
