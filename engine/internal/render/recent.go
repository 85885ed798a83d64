package render

import (
	"slices"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/inherit"
)

// mostRecentValues bounds the nodes that are kept, at some tens of megabytes.
const mostRecentValues = 500_000

// recentNodes keeps finished nodes between runs.
type recentNodes struct {
	mutex  sync.Mutex
	byName map[string]*Node
	values int
}

// Recall is Render for a node that is asked for again and again. If its chain
// has the very files that it had last time, it is not resolved again.
func (r *Run) Recall(place int, override *entity.Environment) (*Node, []*diag.Fault) {
	if r.memory == nil {
		return r.Render(place, override)
	}
	chain, fault := r.Chain(place, override)
	if fault != nil {
		return nil, []*diag.Fault{fault}
	}
	if last := r.memory.recent.find(chain.Node.Name); last != nil && isSameInput(last.Chain, chain) {
		return &Node{chain, last.Parameters, last.Exports, last.forgiven}, nil
	}
	node, faults := r.Render(place, override)
	if faults == nil && !r.hasQueried.Load() { // an answer depends on other nodes' files too
		r.memory.recent.keep(node)
	}
	return node, faults
}

func isSameInput(a, b *inherit.Chain) bool {
	isSameStep := func(a, b *inherit.Step) bool { return a.Entity == b.Entity && a.Mapped == b.Mapped }
	return a.Own == b.Own && a.Node.Folders == b.Node.Folders &&
		slices.EqualFunc(a.Steps, b.Steps, isSameStep) && isSameEnvironment(a.Environment, b.Environment)
}

// isSameEnvironment compares by text those that a request names, since each request makes its own.
func isSameEnvironment(a, b *entity.Environment) bool {
	return a == b || a.Plain == a.Template && b.Plain == b.Template && a.Plain.Text() == b.Plain.Text()
}

func (r *recentNodes) find(name string) *Node {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.byName[name]
}

func (r *recentNodes) keep(node *Node) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.byName == nil {
		r.byName = map[string]*Node{}
	}
	r.drop(node.Node.Name)
	r.byName[node.Node.Name], r.values = node, r.values+node.weight()
	// At random: with minions asking in turn, dropping the oldest would always drop the next.
	for name := range r.byName {
		if r.values <= mostRecentValues {
			break
		}
		r.drop(name)
	}
}

func (r *recentNodes) drop(name string) {
	if node := r.byName[name]; node != nil {
		r.values -= node.weight()
		delete(r.byName, name)
	}
}

// weight counts text too, at about what a value costs in bytes.
func (n *Node) weight() int {
	const bytesPerValue = 64
	return n.Parameters.Count() + n.Exports.Count() + (n.Parameters.Size()+n.Exports.Size())/bytesPerValue
}
