// Package pattern matches Python's regular expressions and shell globs.
package pattern

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dlclark/regexp2"
	"github.com/dlclark/regexp2/syntax"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
)

// Regexp is a regular expression in Python's syntax.
type Regexp struct {
	source   string
	compiled *regexp2.Regexp
	groups   int
	names    map[string]int
}

// CompileRegexp parses a regular expression.
func CompileRegexp(source string) (*Regexp, error) {
	r := &Regexp{source: source, names: map[string]int{}}
	translated, err := r.translate()
	if err != nil {
		return nil, err
	}
	if r.compiled, err = regexp2.Compile(translated, regexp2.None); err != nil {
		if detailed, ok := errors.AsType[*syntax.Error](err); ok {
			detailed.Expr = source
		}
		return nil, err
	}
	if len(r.compiled.GetGroupNumbers()) != 1+r.groups {
		return nil, errors.New("it has a group in a comment, or of a form that Python lacks")
	}
	r.compiled.MatchTimeout = limit.PatternTime
	return r, nil
}

// translate rewrites what regexp2, which follows .NET, reads otherwise than
// Python. Named groups lose their names, since .NET would number them last.
func (r *Regexp) translate() (string, error) {
	var out strings.Builder
	setStart := -1 // where the members of an open [set] begin
	flagsEnd := 0
	for at := 0; at < len(r.source); {
		rest := r.source[at:]
		read, written := rest[:1], ""
		var err error
		switch {
		case rest[0] == '\\':
			read, written, err = translateEscape(rest)
		case setStart >= 0 && rest[0] == '[':
			written = `\[`
		case setStart >= 0:
			if rest[0] == ']' && at > setStart {
				setStart = -1
			}
		case rest[0] == '[':
			if strings.HasPrefix(rest, "[^") {
				read = "[^"
			}
			setStart = at + len(read)
		case strings.HasPrefix(rest, "{,") && strings.HasPrefix(strings.TrimLeft(rest[2:], "0123456789"), "}"):
			read, written = "{,", "{0,"
		case rest[0] == '(':
			read, written, err = r.translateGroup(rest)
			if flags := flagsLength(rest); flags > 0 && at > flagsEnd {
				err = errors.New("flags such as (?i) must come first") // older Pythons apply them to all, regexp2 to the rest
			} else if flags > 0 {
				flagsEnd += flags
			}
		}
		if err != nil {
			return "", err
		}
		if written == "" {
			written = read
		}
		out.WriteString(written)
		at += len(read)
	}
	return out.String(), nil
}

// translateEscape refuses what only .NET knows, such as \p{L}.
func translateEscape(rest string) (read, written string, err error) {
	char, width := utf8.DecodeRuneInString(rest[1:])
	switch read = rest[:1+width]; {
	case char == 'Z':
		return read, `\z`, nil
	case char == '_' || char > unicode.MaxASCII && width > 0:
		return read, read[1:], nil
	case unicode.IsLetter(char) && !strings.ContainsRune("abfnrtvuxABdDsSwW", char):
		return "", "", fmt.Errorf("the escape %s is not supported", read)
	}
	return read, read, nil
}

// flagsLength measures a leading group of flags alone, such as (?i).
func flagsLength(text string) int {
	flags, isExtension := strings.CutPrefix(text, "(?")
	if rest := strings.TrimLeft(flags, "imsux"); isExtension && rest != flags && strings.HasPrefix(rest, ")") {
		return len(text) - len(rest) + len(")")
	}
	return 0
}

func (r *Regexp) translateGroup(rest string) (read, written string, err error) {
	switch {
	case strings.HasPrefix(rest, "(?#") && strings.Contains(rest, ")"):
		return rest[:strings.Index(rest, ")")+1], "(?#)", nil
	case strings.HasPrefix(rest, "(?P<"):
		name, _, closed := strings.Cut(rest[len("(?P<"):], ">")
		if !closed || name == "" || r.names[name] != 0 {
			return "", "", errors.New("bad group name")
		}
		r.groups++
		r.names[name] = r.groups
		return "(?P<" + name + ">", "(", nil
	case strings.HasPrefix(rest, "(?P="), strings.HasPrefix(rest, "(?("):
		isCondition := rest[2] == '('
		start := map[bool]int{true: len("(?("), false: len("(?P=")}[isCondition]
		name, _, closed := strings.Cut(rest[start:], ")")
		group, known := r.Group(name)
		if !closed || !known {
			return "", "", fmt.Errorf("unknown group %q", name)
		}
		read = rest[:start] + name + ")"
		if isCondition {
			return read, fmt.Sprintf("(?(%d)", group), nil
		}
		return read, fmt.Sprintf(`\k<%d>`, group), nil
	case strings.HasPrefix(rest, "(?<") && !strings.HasPrefix(rest, "(?<=") && !strings.HasPrefix(rest, "(?<!"):
		return "", "", errors.New("a named group is written (?P<name>...)")
	case !strings.HasPrefix(rest, "(?"):
		r.groups++
	}
	return "(", "", nil
}

// Group returns the number of a group, given its name or number.
func (r *Regexp) Group(name string) (group int, known bool) {
	if number, err := strconv.Atoi(name); err == nil {
		return number, 0 <= number && number <= r.groups
	}
	group, known = r.names[name]
	return group, known
}

// Search returns where the first match starts, and the text of each group from 0 on; nil if there is no match.
func (r *Regexp) Search(subject string) (start int, groups []string, fault *diag.Fault) {
	began := time.Now()
	match, err := r.compiled.FindStringMatch(subject)
	for err != nil && time.Since(began) < limit.PatternTime {
		// regexp2's clock stops when idle. If two matches wake it together, one can get a deadline in the past.
		match, err = r.compiled.FindStringMatch(subject)
	}
	if err != nil {
		fault = diag.New(diag.OverLimit, diag.Pos{}, "matching %s against the pattern %s takes longer than the limit of %v",
			diag.Clip(subject), diag.Clip(r.source), limit.PatternTime)
		fault.IsCostly = true
		return 0, nil, fault
	}
	if match == nil {
		return 0, nil, nil
	}
	for _, group := range match.Groups() {
		groups = append(groups, group.String())
	}
	return match.Index, groups, nil
}
