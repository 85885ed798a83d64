package resolve

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
)

// site is a template, and the cell that it is resolved for.
type site struct {
	cell     *cell
	template *value.Value
}

// step is one reference or query of a site.
type step struct {
	site
	source string
}

// stepOf returns the reference by which a cell's source, or one of its layers, leads to another cell.
func stepOf(c *cell, v *value.Value) step {
	if l, ok := v.Payload().(*link); ok {
		return l.via
	}
	return step{site{c, v}, v.Text()}
}

func (e *Evaluator) enter(s step) *diag.Fault {
	if len(e.trail) >= limit.ReferenceSteps {
		return e.tooManySteps(s)
	}
	e.trail = append(e.trail, s)
	return nil
}

// template gives the target of a lone reference or query with its type, and anything else as text.
func (e *Evaluator) template(at site, parts []expr.Part) (spot, *diag.Fault) {
	if len(parts) == 1 && !parts[0].IsText() {
		found, _, fault := e.part(at, parts[0], false)
		return found, fault
	}
	text, tookSecret, fault := e.fill(at, parts, (*value.Value).AppendText)
	if fault != nil {
		return spot{}, fault
	}
	built := value.NewString(text, at.template.Pos())
	if tookSecret {
		built = built.AsSecret()
	}
	return spot{head: built}, nil
}

// fill joins parts into a text. Only an evaluator that tracks secrets tells whether it took one in.
func (e *Evaluator) fill(at site, parts []expr.Part, appendTo func(*value.Value, []byte) []byte) (text string, tookSecret bool, first *diag.Fault) {
	start := len(e.text)
	for _, part := range parts {
		if part.IsText() {
			e.text, e.written = append(e.text, part.Text...), e.written+len(part.Text)
			continue
		}
		_, done, fault := e.part(at, part, true)
		if fault == nil {
			fault = e.write(done, appendTo, at.template)
		}
		if fault == nil {
			tookSecret = tookSecret || e.TracksSecrets && holdsSecret(done)
			continue
		}
		if !e.mayGoOn(fault) {
			first = fault
			break
		}
		if first == nil {
			first = fault
		} else {
			e.gathered.addBeside(first, fault)
		}
	}
	if first == nil {
		text = string(e.text[start:])
	}
	e.text = e.text[:start]
	return text, tookSecret, first
}

// part resolves a reference or query by one level and, if asked, in full.
func (e *Evaluator) part(at site, part expr.Part, inFull bool) (found spot, done *value.Value, fault *diag.Fault) {
	s := step{site: at}
	if part.Reference != nil {
		s.source = part.Reference.Source
	} else {
		s.source = part.Query.Source
	}
	if fault = e.enter(s); fault != nil {
		return spot{}, nil, fault
	}
	outerSteps := e.steps
	e.steps = 0
	if part.Reference != nil {
		found, fault = e.reference(s, part.Reference)
	} else {
		found.head, fault = e.query(s, part.Query)
		if e.watcher.Uses != nil {
			e.watcher.Uses(at.template, Use{Source: s.source, Query: part.Query, Answer: found.head})
		}
	}
	if fault == nil && inFull {
		done, fault = e.finishSpot(found)
	}
	e.trail = e.trail[:len(e.trail)-1]
	// Cells remember their steps, so that the order of keys does not decide whether the limit is met.
	if e.steps >= limit.ReferenceSteps && fault == nil {
		fault = e.tooManySteps(s)
	}
	e.steps = max(outerSteps, e.steps+1)
	return found, done, fault
}

func (e *Evaluator) reference(s step, reference *expr.Reference) (spot, *diag.Fault) {
	path, isSecretPath := reference.Path, false
	if path == nil {
		text, tookSecret, fault := e.fill(s.site, reference.PathParts, (*value.Value).AppendText)
		if fault != nil {
			return spot{}, fault
		}
		path, isSecretPath = e.Syntax.SplitPath(text), tookSecret
	}
	if e.watcher.Uses != nil && !isSecretPath {
		e.memory += useWeight
		e.watcher.Uses(s.template, Use{Source: s.source, Path: path, HasDefault: reference.HasDefault})
	}
	found, fault := e.target(s, reference, path)
	if e.TracksSecrets {
		return e.tracked(s, path, isSecretPath, found, fault)
	}
	return found, fault
}

// target gives the value at a reference's path, or else its default.
func (e *Evaluator) target(s step, reference *expr.Reference, path expr.Path) (spot, *diag.Fault) {
	found, reached, fault := e.walk(e.parameters, path)
	isMissing := reached < len(path)
	switch {
	case fault != nil:
		return spot{}, fault
	case reference.HasDefault && (!isMissing || found.head.Kind().IsContainer()):
		fallback, fault := e.fallback(s, reference, isMissing)
		if isMissing || fault != nil {
			return fallback, fault
		}
	case isMissing:
		return spot{}, e.missingReference(s, path, reached, found.head)
	}
	return found, nil
}

// walk follows a path as far as it leads, and returns the last value and how many segments it took.
func (e *Evaluator) walk(root *cell, path expr.Path) (found spot, reached int, fault *diag.Fault) {
	found, fault = e.head(root)
	for ; fault == nil && reached < len(path); reached++ {
		index := found.head.Find(path[reached])
		if index < 0 {
			break
		}
		parent := found
		if found, fault = e.descend(found, index); found.head == merge.Deleted {
			return parent, reached, nil
		}
	}
	return found, reached, fault
}
