// Package display lays out answers for people: colour, and values cut to fit a line.
package display

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"ferroclass/engine/internal/diag"
)

// Style says where text is shown. The zero value suits a pipe or a log.
type Style struct {
	Color bool
	Width int // in characters; zero if there is no terminal
}

// Columns returns the width to lay text out for.
func (s Style) Columns() int {
	const narrowest, withoutTerminal = 40, 160
	if s.Width == 0 {
		return withoutTerminal
	}
	return max(s.Width, narrowest)
}

// Ink is a way to make text stand out or recede: its SGR code.
type Ink string

// The inks.
const (
	Plain  Ink = ""
	Bold   Ink = "1"
	Faint  Ink = "2"
	Red    Ink = "31"
	Green  Ink = "32"
	Yellow Ink = "33"
	Cyan   Ink = "36"
)

// Paint escapes the control characters in text, and colours it if the style has colour.
func (s Style) Paint(ink Ink, text string) string {
	text = diag.Printable(text)
	if !s.Color || ink == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(ink) + "m" + text + "\x1b[0m"
}

// Length counts the characters of a text.
func Length(text string) int { return utf8.RuneCountInString(text) }

const ellipsis = "..."

// Cut shortens a text to width characters.
func Cut(text string, width int) string {
	if Length(text) <= width {
		return text
	}
	return string([]rune(text)[:max(width-len(ellipsis), 1)]) + ellipsis
}

// Wrap joins words with spaces into lines of at most width characters. It never splits a word.
func Wrap(words []string, width int) []string {
	var lines []string
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && Length(lines[last])+1+Length(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Pad returns the spaces that fill a text up to a width.
func Pad(text string, width int) string { return strings.Repeat(" ", max(width-Length(text), 0)) }

// Count writes "1 node" or "2 nodes".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}
