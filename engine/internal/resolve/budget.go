package resolve

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/value"
)

// budget counts what a node has built so far, to stop it before memory runs out.
// A shared result counts as if it were built again, so that no cache decides whether a node fails.
type budget struct {
	memory, written int         // in bytes; written is that of texts
	spent           *diag.Fault // the first limit that it has passed
	hasTurn         bool
}

// About how many bytes each thing takes.
const (
	itemWeight  = 16
	cellWeight  = 128 // with its result
	stackWeight = 160 // with its outcome
	linkWeight  = 176
	faultWeight = 1000 // and each step of a cycle
	stepWeight  = 700  // of a layer that is recorded, and what is made of the record
	useWeight   = 600  // of a reference that a watcher notes
	yamlWeight  = 100  // for each byte that is parsed
)

// heavy is far more memory than a real node takes. Nodes that pass it take
// turns, so that more cores do not multiply the peak.
var (
	heavy     = max(64<<20/runtime.GOMAXPROCS(0), 8<<20)
	heavyTurn parallel.Turn
)

// spend adds to the memory, and fails if the node has taken too much.
func (e *Evaluator) spend(memory int, at *value.Value) *diag.Fault {
	if e.memory += memory; e.memory+e.written < heavy {
		return nil
	}
	return e.checkBudget(at)
}

func (e *Evaluator) checkBudget(at *value.Value) *diag.Fault {
	pos := at.Pos()
	most := limit.Scaled(limit.MemoryPerByte, e.MaxFileSize)
	fault := value.CheckAmount(0, e.written, pos)
	if fault == nil && e.memory > most {
		fault = diag.New(diag.OverLimit, pos, "merging and resolving the node takes more than the limit of %d MiB", most>>20).
			Note(diag.Pos{}, "aliases or references may multiply here; if the size is meant, raise max_file_size")
	}
	if fault == nil && e.Job.IsAbandoned() {
		fault = diag.New(diag.OverLimit, pos, "an earlier node has passed a limit")
	}
	if fault != nil {
		merge.Forget(e.input.Parameters)
		fault.IsCostly, e.spent = true, cmp.Or(e.spent, fault)
	} else if !e.hasTurn {
		heavyTurn.Take(e.Job)
		e.hasTurn = true
	}
	return fault
}

// Spent returns why the evaluator can do no more, or nil.
func (b *budget) Spent() *diag.Fault { return b.spent }

// Memory returns about how many bytes the work so far has taken.
func (b *budget) Memory() int { return b.memory + b.written }

// endTurn must precede whatever waits for another evaluator.
func (b *budget) endTurn() {
	if b.hasTurn {
		b.hasTurn = false
		heavyTurn.Pass()
	}
}

// close gives back the memory of a node that has failed, before the next one takes as much.
func (b *budget) close() {
	if b.spent != nil && b.hasTurn {
		debug.FreeOSMemory()
	}
	b.endTurn()
}

// write appends a value to the text under construction, if there is room for it.
func (e *Evaluator) write(done *value.Value, appendTo func(*value.Value, []byte) []byte, at *value.Value) *diag.Fault {
	room := done.Size()
	if done.Kind().IsContainer() {
		room = value.LongestEscape * (room + done.Count())
	}
	e.written += room
	if fault := e.spend(0, at); fault != nil {
		return fault
	}
	before := len(e.text)
	e.text = appendTo(done, e.text)
	e.written += len(e.text) - before - room
	return nil
}
