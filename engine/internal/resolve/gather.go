package resolve

import "ferroclass/engine/internal/diag"

// faultList gathers faults for Options.GroupErrors and Options.Thorough, each once.
type faultList struct {
	faults []*diag.Fault
	seen   map[*diag.Fault]bool
	// beside holds the further faults of a text, by its first.
	// They count only if that one is not forgiven.
	beside map[*diag.Fault][]*diag.Fault
}

func (l *faultList) add(fault *diag.Fault) {
	if l.seen[fault] {
		return
	}
	if l.seen == nil {
		l.seen = map[*diag.Fault]bool{}
	}
	l.seen[fault] = true
	l.faults = append(l.faults, fault)
	for _, further := range l.beside[fault] {
		l.add(further)
	}
}

func (l *faultList) addBeside(first, further *diag.Fault) {
	if l.beside == nil {
		l.beside = map[*diag.Fault][]*diag.Fault{}
	}
	l.beside[first] = append(l.beside[first], further)
}

// mayGoOn reports whether the options want the rest tried after a fault.
func (e *Evaluator) mayGoOn(fault *diag.Fault) bool {
	return e.GroupErrors && fault.Kind == diag.MissingReference || e.Thorough && fault.Kind != diag.OverLimit
}

// goesOnAfter notes a fault and returns true, if the rest is to be tried despite it.
func (e *Evaluator) goesOnAfter(fault *diag.Fault) bool {
	if !e.mayGoOn(fault) {
		return false
	}
	e.gathered.add(fault)
	return true
}
