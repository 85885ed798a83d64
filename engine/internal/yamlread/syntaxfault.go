package yamlread

import (
	"bytes"
	"fmt"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// CheckEncoding names what a file is saved as, if that is not UTF-8.
func CheckEncoding(file *diag.File) *diag.Fault {
	text := file.Text
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) ||
		len(text) >= 2 && (text[0] == 0) != (text[1] == 0) {
		return diag.New(diag.BadYAML, diag.InFile(file.Name), "the file is saved as UTF-16; save it as UTF-8")
	}
	if utf8.Valid(text) {
		return nil
	}
	for at := 0; ; {
		char, width := utf8.DecodeRune(text[at:])
		if char == utf8.RuneError && width == 1 {
			return diag.New(diag.BadYAML, file.At(at),
				"the byte 0x%02X is not UTF-8; the file may be saved as Latin-1 or Windows-1252: save it as UTF-8", text[at])
		}
		at += width
	}
}

// syntaxFault turns an error of yaml.v3 into a fault at the right line, with its likely cause.
func syntaxFault(file *diag.File, err error) *diag.Fault {
	problem, reported := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(problem, "line "); ok {
		var number string
		number, problem, _ = strings.Cut(rest, ": ")
		reported, _ = strconv.Atoi(number)
	}
	pos := diag.Pos{File: file, Line: int32(faultyLine(file.Text, reported, err))}
	if strings.HasPrefix(problem, "exceeded max depth") {
		return value.TooDeep(pos)
	}
	if at := bytes.Index(append([]byte("\n"), file.Text...), []byte("\n<<<<<<< ")); at >= 0 {
		return diag.New(diag.BadYAML, file.At(at), "the file has an unresolved merge conflict")
	}
	if anchor, ok := strings.CutPrefix(problem, "unknown anchor '"); ok { // the one message that quotes the file
		problem = "unknown anchor '" + file.Quote(strings.TrimSuffix(anchor, "' referenced")) + "' referenced"
	}
	fault := diag.New(diag.BadYAML, pos, "invalid YAML: %s", diag.Clip(problem))
	if hint := likelyCause(problem, file.Line(pos.Line), file.Line(pos.Line-1)); hint != "" {
		fault.Note(diag.Pos{}, "%s", hint)
	}
	return fault
}

// faultyLine finds the shortest run of leading lines that fails in the same way.
// yaml.v3 mostly reports the line where the enclosing construct starts.
func faultyLine(text []byte, reported int, err error) int {
	if len(text) > largeFile { // too slow to parse twenty times
		return reported
	}
	var ends []int
	end := 0
	for line := range bytes.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	first := max(min(reported, len(ends)), 1)
	return first + sort.Search(len(ends)-first, func(i int) bool {
		_, again := parseRoots(text[:ends[first-1+i]])
		return again != nil && again.Error() == err.Error()
	})
}

func likelyCause(problem, line, before string) string {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(line, " "))
	firstBefore, _ := utf8.DecodeRuneInString(strings.TrimLeft(before, " "))
	switch {
	case first == '\t':
		return "the line is indented with a tab; YAML needs spaces"
	case unicode.Is(unicode.Zs, first):
		return oddIndentation(first)
	case unicode.Is(unicode.Zs, firstBefore):
		return strings.Replace(oddIndentation(firstBefore), "line", "line before", 1)
	case strings.HasPrefix(line, "```"):
		return "remove the ``` of Markdown"
	case strings.Contains(before+line, ":\u00a0"):
		return "a no-break space (U+00A0) follows a colon on this line or the one before; YAML needs an ordinary space"
	case strings.Contains(problem, "unknown escape") && strings.Contains(line, `\/`):
		return `write / in place of \/`
	case strings.Contains(problem, "unknown escape"):
		return `inside double quotes a backslash starts an escape; write \\ or use single quotes`
	case strings.Contains(problem, "incompatible YAML document"):
		return `remove the %YAML directive; the setting yaml_version: "1.2" chooses that version`
	case strings.Contains(problem, "expected ',' or") && strings.Contains(line, "?"):
		return "inside brackets or braces, put a text with ? in quotes"
	case strings.Contains(problem, "expected ',' or") && strings.Contains(line, "${"):
		return "inside brackets or braces, put a reference in quotes"
	case strings.Contains(problem, "mapping values are not allowed"):
		return `check the indentation, and put a text that holds ": " in quotes`
	}
	return ""
}

func oddIndentation(space rune) string {
	name := "a special space"
	if space == '\u00a0' {
		name = "a no-break space"
	}
	return fmt.Sprintf("the line is indented with %s (%U); YAML needs ordinary spaces", name, space)
}
