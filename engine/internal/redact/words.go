package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// secretWords are by their first letter. A space stands for any separators, or none.
var secretWords = [...][]string{
	'a': {"api key", "access key"},
	'c': {"credential"},
	'p': {"password", "passwd", "passphrase", "private key"},
	's': {"secret"},
	't': {"token"},
}

// hasSecretWord reports whether a key has one of the words, in any case, or its plural.
func hasSecretWord(key string) bool {
	for start := range len(key) {
		first := int(key[start] | ('a' - 'A'))
		if first >= len(secretWords) {
			continue
		}
		for _, word := range secretWords[first] {
			end, found := endOfWord(key, start, word)
			if found && isBoundary(key, start) &&
				(isBoundary(key, end) || hasPrefixFold(key[end:], "s") && isBoundary(key, end+1)) {
				return true
			}
		}
	}
	return false
}

func endOfWord(key string, start int, word string) (end int, found bool) {
	first, second, isPair := strings.Cut(word, " ")
	if !hasPrefixFold(key[start:], first) {
		return 0, false
	}
	rest := key[start+len(first):]
	if isPair {
		rest = strings.TrimLeft(rest, "_-. ")
	}
	return len(key) - len(rest) + len(second), hasPrefixFold(rest, second)
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// isBoundary reports whether a word may start or end at an offset: beside
// anything but a letter, or where the case changes.
func isBoundary(key string, at int) bool {
	before, beforeWidth := utf8.DecodeLastRuneInString(key[:at])
	after, afterWidth := utf8.DecodeRuneInString(key[at:])
	switch {
	case !unicode.IsLetter(before) || !unicode.IsLetter(after):
		return true
	case !unicode.IsUpper(before):
		return unicode.IsUpper(after) // api|Key
	case unicode.IsUpper(after):
		next, _ := utf8.DecodeRuneInString(key[at+afterWidth:])
		return unicode.IsLower(next) // DB|Password
	}
	previous, _ := utf8.DecodeLastRuneInString(key[:at-beforeWidth])
	return unicode.IsUpper(previous) // DB|password
}
