package redact

import (
	"strings"
	"unicode"
)

// Text returns Mask for a text that holds a PEM private key, and any other
// text with Mask in place of the password of each URL.
func Text(text string) string {
	if holdsPrivateKey(text) {
		return Mask
	}
	if !strings.Contains(text, "://") {
		return text
	}
	pieces := strings.Split(text, "://")
	for i, piece := range pieces[1:] {
		if start, end := findPassword(piece); start < end {
			pieces[i+1] = piece[:start] + Mask + piece[end:]
		}
	}
	return strings.Join(pieces, "://")
}

func holdsPrivateKey(text string) bool {
	for {
		_, rest, found := strings.Cut(text, "-----BEGIN ")
		if !found {
			return false
		}
		label, _, _ := strings.Cut(rest, "--")
		if strings.Contains(label, "PRIVATE KEY") {
			return true
		}
		text = rest
	}
}

// findPassword returns where the password is in what follows the :// of a URL. The range is empty without one.
func findPassword(url string) (start, end int) {
	if space := strings.IndexFunc(url, unicode.IsSpace); space >= 0 {
		url = url[:space]
	}
	authority := url[:endOfAuthority(url)]
	user, afterColon, hasColon := strings.Cut(authority, ":")
	if !hasColon || strings.HasPrefix(user, "[") {
		return 0, 0
	}
	start = len(user) + 1
	if at := strings.LastIndexByte(authority, '@'); at >= start {
		return start, at
	}
	if isPort(afterColon) {
		return 0, 0
	}
	// People leave / ? and # unescaped in a password, which then runs past the authority.
	at := strings.IndexByte(url[start:], '@')
	if at < 0 {
		return 0, 0
	}
	at += start
	return start, at + strings.LastIndexByte(url[at:at+endOfAuthority(url[at:])], '@')
}

func endOfAuthority(url string) int {
	if end := strings.IndexAny(url, `/?#"`); end >= 0 {
		return end
	}
	return len(url)
}

// isPort accepts a reference too, since a text may be shown as its file has it.
func isPort(text string) bool {
	return strings.HasPrefix(text, "${") || text != "" && strings.Trim(text, "0123456789") == ""
}
