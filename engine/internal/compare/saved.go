package compare

import (
	"sync"

	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// shortestSecret keeps a secret such as "1" from hiding every text.
const shortestSecret = 4

// MarkCopies returns a Comparison.MarkSecrets for saved nodes, which do not say what
// came through a reference. It marks each scalar that holds the text of one of their secrets.
func MarkCopies(nodes []*value.Value) func(*value.Value) *value.Value {
	secrets := sync.OnceValue(func() secretsByLength {
		found := secretsByLength{}
		for _, node := range nodes {
			found.gather(redact.Scope{}, node)
		}
		return found
	})
	return func(v *value.Value) *value.Value {
		return v.Rewritten(0, nil, func(scalar *value.Value) *value.Value {
			if secrets().areIn(scalar.Text()) {
				return scalar.AsSecret()
			}
			return scalar
		})
	}
}

type secretsByLength map[int]map[string]bool

func (s secretsByLength) gather(scope redact.Scope, v *value.Value) {
	for i, item := range v.Items() {
		s.gather(scope.Member(v, i), item)
	}
	if text := v.Text(); (v.Kind() == value.String || v.Kind() == value.Int) && len(text) >= shortestSecret && scope.IsSecret() {
		if s[len(text)] == nil {
			s[len(text)] = map[string]bool{}
		}
		s[len(text)][text] = true
	}
}

func (s secretsByLength) areIn(text string) bool {
	for length, secrets := range s {
		for start := 0; start+length <= len(text); start++ {
			if secrets[text[start:start+length]] {
				return true
			}
		}
	}
	return false
}
