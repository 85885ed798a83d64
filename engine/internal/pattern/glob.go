package pattern

import "slices"

// Glob is a pattern as Python's fnmatch reads it: * and ? match any character, / and . too.
type Glob []globItem

// globItem is a star, or matches one character.
type globItem struct {
	isStar, negated bool
	ranges          [][2]rune
}

// CompileGlob parses a glob. Every text is one.
func CompileGlob(source string) Glob {
	var glob Glob
	for rest := []rune(source); len(rest) > 0; {
		item, length := globItem{ranges: [][2]rune{{rest[0], rest[0]}}}, 1
		switch rest[0] {
		case '*':
			item = globItem{isStar: true}
		case '?':
			item = globItem{negated: true}
		case '[':
			if set, setLength := parseSet(rest); setLength > 0 {
				item, length = set, setLength
			}
		}
		glob, rest = append(glob, item), rest[length:]
	}
	return glob
}

// parseSet reads [...]. The length is zero if it is not closed.
func parseSet(text []rune) (set globItem, length int) {
	start := 1
	if set.negated = len(text) > 1 && text[1] == '!'; set.negated {
		start++
	}
	end := slices.Index(text[min(start+1, len(text)):], ']') // a leading ] is a member
	if end < 0 {
		return set, 0
	}
	end += start + 1
	for members := text[start:end]; len(members) > 0; {
		last := 0
		if len(members) >= 3 && members[1] == '-' {
			last = 2
		}
		set.ranges = append(set.ranges, [2]rune{members[0], members[last]})
		members = members[last+1:]
	}
	return set, end + 1
}

func (item globItem) matches(char rune) bool {
	return item.negated != slices.ContainsFunc(item.ranges, func(r [2]rune) bool { return r[0] <= char && char <= r[1] })
}

// Matches reports whether the glob matches all of subject.
func (g Glob) Matches(subject string) bool {
	text := []rune(subject)
	item, at := 0, 0
	star, starAt := -1, 0 // only the latest star ever needs to take more
	for at < len(text) {
		switch {
		case item < len(g) && g[item].isStar:
			star, starAt = item, at
			item++
		case item < len(g) && g[item].matches(text[at]):
			item++
			at++
		case star >= 0:
			starAt++
			item, at = star+1, starAt
		default:
			return false
		}
	}
	return !slices.ContainsFunc(g[item:], func(rest globItem) bool { return !rest.isStar })
}
