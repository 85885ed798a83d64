// Package spell finds the name that a mistyped one was meant to be.
package spell

import (
	"iter"
	"strings"
)

// longestWord bounds the quadratic comparison; nobody types a longer name.
const longestWord = 200

// Nearest returns the first of the candidates that are closest to word, if it
// is close enough to be worth suggesting.
func Nearest(word string, candidates iter.Seq[string]) (nearest string, found bool) {
	if len(word) > longestWord {
		return "", false
	}
	best := min((len(word)+1)/3, 3) + 1
	lower := strings.ToLower(word)
	for candidate := range candidates {
		if candidate == word || max(len(candidate)-len(word), len(word)-len(candidate)) >= best {
			continue
		}
		if edits := distance(lower, strings.ToLower(candidate)); edits < best {
			best, nearest, found = edits, candidate, true
		}
	}
	return nearest, found
}

// Name is like Nearest, but falls back on the first name that has the word as
// its first or last dotted parts, such as web01.example.com for web01.
// A word that is written as a file, such as nodes/web01.yml, gives that file's name.
func Name(word string, names iter.Seq[string]) (nearest string, found bool) {
	if nearest, found = nameOfFile(word, names); found {
		return nearest, true
	}
	if nearest, found = Nearest(word, names); found {
		return nearest, true
	}
	for name := range names {
		if strings.HasPrefix(name, word+".") || strings.HasSuffix(name, "."+word) {
			return name, true
		}
	}
	return "", false
}

// nameOfFile returns the longest of the names that a file's path ends in.
func nameOfFile(path string, names iter.Seq[string]) (longest string, found bool) {
	dotted := strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(path, ".yml"), ".yaml"), "/", ".")
	if dotted == path {
		return "", false
	}
	for name := range names {
		if len(name) > len(longest) && strings.HasSuffix("."+dotted, "."+name) {
			longest = name
		}
	}
	return longest, longest != ""
}

// distance counts the bytes to insert, delete, change or swap to turn a into b.
func distance(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := last[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
