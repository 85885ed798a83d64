package diag

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Excerpt is the source line of a fault, and the characters in it to underline.
type Excerpt struct {
	Line         string
	Start, Width int
}

// Locator finds the excerpts of one report. After a great deal of text it gives
// up, since many faults on one long line would each read all of it.
type Locator struct{ read int }

const mostRead = 32 << 20

// Locate returns the exact place of a fault, which is that of its Phrase, and the text there.
func (l *Locator) Locate(f *Fault) (Pos, Excerpt) {
	pos := f.Pos
	if pos.File == nil || pos.Line == 0 || pos.File.IsPrivate || l.read > mostRead {
		return pos, Excerpt{}
	}
	start, width := int(pos.Column)-1, min(int(pos.Column), 1)
	if found, ok := l.seek(pos, f.Phrase); ok {
		pos, start, width = found, int(found.Column)-1, utf8.RuneCountInString(f.Phrase)
		if at := strings.LastIndex(f.Phrase, f.Mark); f.Mark != "" && at >= 0 {
			start, width = start+utf8.RuneCountInString(f.Phrase[:at]), utf8.RuneCountInString(f.Mark)
		}
	}
	line := pos.File.Line(pos.Line)
	l.read += len(line)
	return pos, newExcerpt([]rune(line), max(start, 0), width)
}

// seek finds a phrase in the value that starts at p: on its line, or on the
// following ones that are indented further, as those of a block of text are.
func (l *Locator) seek(p Pos, phrase string) (found Pos, ok bool) {
	if phrase == "" {
		return p, false
	}
	found, skipped, outer := p, max(int(p.Column)-1, 0), -1
	for line := range bytes.Lines(p.File.From(p.Line)) {
		indentation := len(line) - len(bytes.TrimLeft(line, " "))
		if outer < 0 {
			outer = indentation
		} else if indentation <= outer && len(bytes.TrimSpace(line)) > 0 {
			break
		}
		l.read += len(line)
		characters := bytes.Runes(line)
		if before, _, has := strings.Cut(string(characters[min(skipped, len(characters)):]), phrase); has {
			found.Column = int32(skipped + utf8.RuneCountInString(before) + 1)
			return found, true
		}
		found.Line, skipped = found.Line+1, 0
	}
	return p, false
}

// newExcerpt cuts a long line down to the part around the mark. Each character stays one wide.
func newExcerpt(line []rune, start, width int) Excerpt {
	const before, longest, gap = 60, 140, "..."
	start = min(start, len(line))
	if len(line) > longest && start > before+len(gap) {
		line, start = append([]rune(gap), line[start-before:]...), before+len(gap)
	}
	if len(line) > longest {
		line = append(line[:longest], []rune(gap)...)
	}
	for i, char := range line {
		if unicode.IsControl(char) {
			line[i] = ' '
		}
	}
	return Excerpt{string(line), start, min(width, len(line)-start)}
}

// Printable escapes the control characters in a line, so that users' text can
// neither forge a line of a log nor steer a terminal.
func Printable(line string) string {
	if !strings.ContainsFunc(line, unicode.IsControl) {
		return line
	}
	var out strings.Builder
	for _, char := range line {
		if unicode.IsControl(char) {
			out.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		} else {
			out.WriteRune(char)
		}
	}
	return out.String()
}

// SumUp names the first of some nodes and counts the rest: "web01 and 41 more".
func SumUp(nodes []string) string {
	if len(nodes) == 1 {
		return nodes[0]
	}
	return fmt.Sprintf("%s and %d more", nodes[0], len(nodes)-1)
}
