// Package resolve finishes one node's values: it folds stacks, follows
// references and builds texts, each key once and only when it is needed.
package resolve

import (
	"cmp"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// Options are the settings that resolving uses.
type Options struct {
	Rules         *merge.Rules
	Syntax        *expr.Syntax
	YAML          *yamlread.Options // for the defaults of references
	MaxFileSize   int64
	GroupErrors   bool // go on after a missing reference, to report them all
	Thorough      bool // go on after any fault
	TracksSecrets bool // flag each value that takes in a secret as value.Secret
}

// Answerer answers the queries of one node.
type Answerer interface {
	// Answer is given, for each test, the value to compare the export with.
	Answer(query *expr.Query, operands []*value.Value) (*value.Value, *diag.Fault)
}

// Input is one node, merged but unfinished.
type Input struct {
	Parameters, Exports *value.Value
	Automatic           *value.Value // what the value Automatic stands for
	Queries             Answerer
}

type automatic struct{ holder value.Holder }

// Automatic stands for the parameters that describe the node itself. With it in
// their place, nodes that list the same classes share one merge of them.
var Automatic = func() *value.Value {
	payload := &automatic{}
	return payload.holder.Defer(payload, value.PerNode, "", diag.Pos{})
}()

// Evaluator resolves one node, on one goroutine.
type Evaluator struct {
	*Options
	Job parallel.Job // if it is abandoned, a heavy node ends early

	input               Input
	parameters, exports *cell

	trail     []step // the references being followed
	folding   *cell  // the cell whose stack merge.Fold is working on
	steps     int32  // the longest chain of references behind the current value
	recursion int
	budget

	gathered      faultList
	warnings      []*diag.Fault
	usedAutomatic bool
	watcher       Watcher

	arena   arena
	aliases aliases
	text    []byte // texts under construction, the innermost last
}

var evaluators = sync.Pool{New: func() any { return new(Evaluator) }}

// New returns an evaluator, which must be released.
func New(options *Options, input Input) *Evaluator {
	e := evaluators.Get().(*Evaluator)
	e.Options, e.input = options, input
	e.parameters, e.exports = e.arena.newCell(input.Parameters), e.arena.newCell(input.Exports)
	return e
}

// Release hands the evaluator's memory on to the next. Its results stay valid.
func (e *Evaluator) Release() {
	const keptText = 1 << 20
	if cap(e.text) > keptText {
		e.text = nil
	}
	e.arena.reset()
	clear(e.trail[:cap(e.trail)]) // its steps point at cells
	ended := e.budget
	*e = Evaluator{arena: e.arena, trail: e.trail[:0], text: e.text[:0]}
	ended.close()
	evaluators.Put(e)
}

// Node returns the finished parameters and exports, or why there are none.
func (e *Evaluator) Node() (parameters, exports *value.Value, faults []*diag.Fault) {
	parameters, fault := e.finish(e.parameters)
	if fault == nil || e.goesOnAfter(fault) {
		var exportsFault *diag.Fault
		if exports, exportsFault = e.finish(e.exports); exportsFault != nil {
			fault = exportsFault
		}
	}
	if fault == nil {
		fault = value.CheckAmount(parameters.Count()+exports.Count(), parameters.Size()+exports.Size(), exports.Pos())
	}
	if fault == nil {
		fault = cmp.Or(parameters.CheckWritten(), exports.CheckWritten())
	}
	if fault != nil {
		e.gathered.add(fault)
		return nil, nil, e.gathered.faults
	}
	return parameters, exports, nil
}

// Warnings returns the missing references that were forgiven.
func (e *Evaluator) Warnings() []*diag.Fault { return e.warnings }

// UsedAutomatic reports whether any result so far depends on Input.Automatic.
func (e *Evaluator) UsedAutomatic() bool { return e.usedAutomatic }

// Value finishes a value that is no part of the node, such as a class name, against the node's parameters.
func (e *Evaluator) Value(v *value.Value) (*value.Value, *diag.Fault) {
	return e.finish(e.arena.newCell(v))
}
