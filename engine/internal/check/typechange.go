package check

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/value"
)

// typeChanges watches a node for the keys at which a map or list may give way to another type.
type typeChanges struct {
	suspects []suspect
	layers   []merge.Layer
}

type suspect struct {
	stack *merge.Stack
	key   resolve.Key
}

func (t *typeChanges) watch(stack *merge.Stack, key resolve.Key) {
	t.layers = stack.AppendLayers(t.layers[:0])
	for i := 1; i < len(t.layers); i++ {
		earlier, later := t.layers[i-1].Value.Kind(), t.layers[i].Value.Kind()
		if earlier == value.Deferred || earlier.IsContainer() && later != earlier {
			t.suspects = append(t.suspects, suspect{stack, key})
			return
		}
	}
}

// findings has the suspects merged step by step.
func (t *typeChanges) findings(e *resolve.Evaluator) (found []Finding) {
	for _, s := range t.suspects {
		steps, _ := e.Record(s.stack.AppendLayers(nil))
		for i := 1; i < len(steps) && steps[i-1].Fault == nil; i++ {
			earlier, later := &steps[i-1], &steps[i]
			if later.Effect != merge.Replaces || later.Marks&merge.Override != 0 ||
				!earlier.Followed.Kind().IsContainer() || later.Followed.Kind() == earlier.Followed.Kind() {
				continue
			}
			fault := diag.New(diag.Doubtful, later.Pos(), "%s replaces %s", later.Followed.Kind(), earlier.Followed.Kind()).
				Note(earlier.Pos(), "that is set").
				Note(diag.Pos{}, "if this is meant, put %c before the key", e.Rules.OverrideMark)
			fault.Key = s.key.String()
			found = append(found, Finding{Rule: TypeChange, Fault: fault})
		}
	}
	return found
}
