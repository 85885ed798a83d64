package check

import (
	"fmt"
	"slices"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/display"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/schema"
	"ferroclass/engine/internal/trace"
	"ferroclass/engine/internal/value"
)

func (c *checker) againstSchemas(e *resolve.Evaluator, chain *inherit.Chain, parameters *value.Value) (found []Finding) {
	writes := trace.NewWrites(e, chain)
	for _, s := range c.Schemas {
		for _, violation := range s.Violations(parameters) {
			if isExcused(violation, chain) {
				continue
			}
			path := make(expr.Path, len(violation.Path))
			for i, segment := range violation.Path {
				path[i] = value.NewName(segment)
			}
			pos, key := violation.Value.Pos(), e.Syntax.JoinPath(violation.Path)
			if len(path) == 0 {
				pos = chain.Own.Pos
			} else if pos.File == nil || violation.Value.Kind().IsContainer() || violation.Keyword == schema.Forbidden {
				pos = writes.Last(path)
			}
			shown := violation.Value
			if e.TracksSecrets && violation.Keyword != schema.Required {
				shown = e.Scope(path).Value(shown)
			}
			fault := diag.New(diag.Doubtful, pos, "%s", describe(violation, diag.Clip(key), shown))
			found = append(found, Finding{
				Rule: Schema, Fault: fault, cause: violation.Address + violation.Keyword + key, hasNoPlace: len(path) == 0,
			})
		}
	}
	return found
}

// isExcused passes over what only follows from another fault, and over _reclass_, which nobody wrote.
func isExcused(v schema.Violation, chain *inherit.Chain) bool {
	return v.Keyword == schema.Required && chain.IsPartial() ||
		v.Keyword == schema.Forbidden && slices.Equal(v.Path, []string{"_reclass_"}) ||
		slices.ContainsFunc(chain.Faults(), func(fault *diag.Fault) bool { return fault.Pos == v.Value.Pos() })
}

func describe(v schema.Violation, key string, shown *value.Value) string {
	const valueWidth, operandWidth = 40, 80
	if key == "" {
		key = "parameters"
	}
	switch v.Keyword {
	case schema.Required:
		return fmt.Sprintf("%s lacks the required key %q", key, diag.Clip(v.Operand.Text()))
	case schema.Forbidden:
		return "the schema does not allow " + key
	}
	start := key + " is " + display.Brief(shown, valueWidth)
	if v.Keyword == "" {
		return start + ", which does not fit " + v.Address
	}
	return fmt.Sprintf("%s, but the schema has %s: %s", start, v.Keyword, display.Brief(v.Operand, operandWidth))
}
