package compare

import (
	"slices"
	"strings"
)

// A version or a domain that changes also changes every text that is built from it.
// Where those are many they bury the cause, so the abridged text only counts them.
const (
	fewestEchoes = 10
	mostCauses   = 64
)

// foldEchoes moves each edit that only repeats another inside longer texts to that one's echoes.
func foldEchoes(edits []*edit) []*edit {
	causes := slices.DeleteFunc(slices.Clone(edits), func(e *edit) bool {
		return e.remark != "" || len(e.before) != 1 || e.before[0] == ""
	})
	slices.SortStableFunc(causes, func(a, b *edit) int { return len(a.before[0]) - len(b.before[0]) })
	seen := map[string]bool{}
	causes = slices.DeleteFunc(causes, func(e *edit) bool {
		isRepeat := seen[e.content]
		seen[e.content] = true
		return isRepeat
	})
	causes = causes[:min(len(causes), mostCauses)]

	echoes, count := map[*edit][]*edit{}, 0
	for _, e := range edits {
		if at := slices.IndexFunc(causes, e.repeats); at >= 0 {
			echoes[causes[at]], count = append(echoes[causes[at]], e), count+1
		}
	}
	isFolded := map[*edit]bool{}
	for _, cause := range causes {
		if count >= fewestEchoes && !isFolded[cause] {
			cause.echoes = echoes[cause]
			for _, e := range cause.echoes {
				isFolded[e] = true
			}
		}
	}
	return slices.DeleteFunc(edits, func(e *edit) bool { return isFolded[e] })
}

func (e *edit) repeats(cause *edit) bool {
	replaces := func(before, after string) bool {
		return before != after && strings.ReplaceAll(before, cause.before[0], cause.after[0]) == after
	}
	isSame := e.remark == "" && e.content == cause.content
	return len(e.before) > 0 && !isSame && slices.EqualFunc(e.before, e.after, replaces)
}
