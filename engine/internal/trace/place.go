// Package trace finds out why a parameter has its value. It decides nothing:
// each effect comes from the real merge, and each value from the real resolver.
package trace

import (
	"slices"
	"strconv"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/value"
)

// place is one key with the writes that meet there. A key has further places
// under the maps that were discarded, which rendering never looks at.
type place struct {
	evaluator *resolve.Evaluator
	depth     int // the length of its path
	scope     redact.Scope
	writes    []write

	steps []merge.Step // one for each write; set by record
	runs  []*run
}

// write is a layer, and where it comes from.
type write struct {
	merge.Layer
	rank     int       // of its file, in merge order
	parent   int       // the write that holds it, in the place above
	supplier *supplier // nil if a file has it at this very path
}

// supplier is a write of a reference or query, whose result holds another write.
type supplier struct {
	origin
	rest []string // the path from that result down
}

// origin names one write.
type origin struct {
	*place
	index int
}

// run is writes that are joined into one value, or one write that did not count.
type run struct {
	*place
	indexes []int
	isAside bool

	list    *value.Value // set if they make a list
	members []*place
	names   *value.Keys // of the members, if they make a map
}

func (p *place) layers(indexes []int) []merge.Layer {
	layers := make([]merge.Layer, len(indexes))
	for i, index := range indexes {
		layers[i] = p.writes[index].Layer
	}
	return layers
}

// record has the writes merged, once, and sorts them into runs.
func (p *place) record() {
	if p.steps != nil {
		return
	}
	all := make([]int, len(p.writes))
	for i := range all {
		all[i] = i
	}
	p.steps, _ = p.evaluator.Record(p.layers(all))
	var open *run
	for i, step := range p.steps {
		switch {
		case step.Fault != nil || step.Effect == merge.Ignores:
			p.runs = append(p.runs, &run{place: p, indexes: []int{i}, isAside: true})
		case open != nil && (step.Effect == merge.Merges || step.Effect == merge.Appends):
			open.indexes = append(open.indexes, i)
		default:
			open = &run{place: p, indexes: []int{i}}
			p.runs = append(p.runs, open)
		}
	}
}

// member returns the place that a segment names in the run's value, or nil.
func (r *run) member(segment value.Name) *place {
	r.spread()
	index := r.names.Find(segment)
	if r.list != nil {
		index = r.list.Find(segment)
	}
	if index < 0 {
		return nil
	}
	return r.members[index]
}

// spread sorts what the run's writes hold into the places below, once.
func (r *run) spread() {
	if r.names != nil {
		return
	}
	r.names = value.NewKeys(0)
	switch last := r.steps[r.indexes[len(r.indexes)-1]].Followed; {
	case last == nil:
	case last.Kind() == value.Map:
		r.spreadMaps()
	case last.Kind() == value.List:
		r.spreadLists()
	}
}

func (r *run) spreadMaps() {
	for _, parent := range r.indexes {
		members := r.steps[parent].Followed
		if len(r.indexes) > 1 { // as maps are when they meet
			members = r.evaluator.Rules.Open(members)
		}
		for i, key := range members.Keys().List() {
			index, isNew := r.names.Add(key)
			if isNew {
				r.addMember(r.scope.At(key.Text()))
			}
			for _, layer := range (merge.Layer{Key: key, Value: members.Items()[i]}).AppendSpread(nil) {
				r.members[index].writes = append(r.members[index].writes, r.below(parent, key.Text(), layer))
			}
		}
	}
}

// spreadLists takes the items from the joined list, and finds each in the list that brought it.
func (r *run) spreadLists() {
	type source struct{ parent, index int }
	var steps []merge.Step
	if steps, r.list = r.evaluator.Record(r.layers(r.indexes)); r.list == nil {
		return
	}
	sources := map[diag.Pos][]source{}
	for i, step := range steps {
		for index, item := range step.Followed.Items() {
			sources[item.Pos()] = append(sources[item.Pos()], source{r.indexes[i], index})
		}
	}
	for i, item := range r.list.Items() {
		r.addMember(r.scope.Item(i, item))
		for _, layer := range (merge.Layer{Value: item}).AppendSpread(nil) {
			from := source{r.indexes[0], -1} // a scalar that became the first item
			if found := sources[layer.Value.Pos()]; len(found) > 0 {
				from, sources[layer.Value.Pos()] = found[0], found[1:]
			}
			r.members[i].writes = append(r.members[i].writes, r.below(from.parent, strconv.Itoa(from.index), layer))
		}
	}
}

func (r *run) addMember(scope redact.Scope) {
	r.members = append(r.members, &place{evaluator: r.evaluator, depth: r.depth + 1, scope: scope})
}

// below returns the write of a layer that one of the place's writes holds under a segment.
func (p *place) below(parent int, segment string, layer merge.Layer) write {
	above := p.writes[parent]
	w := write{Layer: layer, rank: above.rank, parent: parent}
	if from := above.supplier; from != nil {
		w.supplier = &supplier{from.origin, append(slices.Clip(from.rest), segment)}
	} else if isTemplate(above.Value) {
		w.supplier = &supplier{origin{p, parent}, []string{segment}}
	}
	return w
}

func isTemplate(v *value.Value) bool {
	_, is := v.Payload().(*expr.Template)
	return is
}
