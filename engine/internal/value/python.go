package value

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// FloatText returns the canonical text of a float, which is Python's repr.
func FloatText(number float64) string {
	switch size := math.Abs(number); {
	case math.IsNaN(number):
		return "nan"
	case math.IsInf(number, 1):
		return "inf"
	case math.IsInf(number, -1):
		return "-inf"
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(number, 'e', -1, 64)
	}
	text := strconv.FormatFloat(number, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// BoolText returns the canonical text of a boolean.
func BoolText(truth bool) string {
	if truth {
		return "True"
	}
	return "False"
}

// IsTrue reports whether v is the boolean true.
func (v *Value) IsTrue() bool { return v.kind == Bool && v.text == "True" }

// Float returns the number of a Float.
func (v *Value) Float() float64 {
	number, _ := strconv.ParseFloat(v.text, 64) // canonical text always parses
	return number
}

// Bytes returns the data of a Binary.
func (v *Value) Bytes() []byte {
	data, _ := base64.StdEncoding.DecodeString(v.text) // checked when it was read
	return data
}

// AppendText appends v as a reference inside a text shows it, which is as Python's str does.
func (v *Value) AppendText(out []byte) []byte {
	if v.kind < Binary {
		return append(out, v.text...)
	}
	return v.appendRepr(out)
}

// String returns what AppendText appends.
func (v *Value) String() string {
	if v.kind < Binary {
		return v.text
	}
	return string(v.appendRepr(nil))
}

func (v *Value) appendRepr(out []byte) []byte {
	if !v.kind.IsContainer() {
		return appendScalarRepr(out, v.kind, v.text)
	}
	brackets := "[]"
	if v.kind == Map {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range v.body.items {
		if i > 0 {
			out = append(out, ", "...)
		}
		if v.kind == Map {
			key := v.body.keys.list[i]
			out = append(appendScalarRepr(out, key.kind, key.text), ": "...)
		}
		out = item.appendRepr(out)
	}
	return append(out, brackets[1])
}

func appendScalarRepr(out []byte, kind Kind, text string) []byte {
	switch kind {
	case String, Date, Deferred:
		return appendQuoted(out, text, false)
	case Binary:
		data := (&Value{text: text}).Bytes()
		return appendQuoted(append(out, 'b'), string(data), true)
	default:
		return append(out, text...)
	}
}

func appendQuoted(out []byte, text string, bytewise bool) []byte {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	out = append(out, byte(quote))
	for len(text) > 0 {
		char, width := rune(text[0]), 1
		if !bytewise {
			char, width = utf8.DecodeRuneInString(text)
		}
		text = text[width:]
		switch {
		case char == quote || char == '\\':
			out = append(out, '\\', byte(char))
		case strconv.IsPrint(char) && (!bytewise || char < utf8.RuneSelf):
			out = utf8.AppendRune(out, char)
		default:
			out = AppendEscape(out, char)
		}
	}
	return append(out, byte(quote))
}

// AppendEscape appends the backslash escape of a character, which is the same in Python and YAML.
func AppendEscape(out []byte, char rune) []byte {
	switch {
	case char == '\n':
		return append(out, `\n`...)
	case char == '\r':
		return append(out, `\r`...)
	case char == '\t':
		return append(out, `\t`...)
	case char <= 0xff:
		return fmt.Appendf(out, `\x%02x`, char)
	case char <= 0xffff:
		return fmt.Appendf(out, `\u%04x`, char)
	}
	return fmt.Appendf(out, `\U%08x`, char)
}

// IntText returns the canonical text of an integer, given its decimal digits.
func IntText(negative bool, digits string) string {
	digits = strings.TrimLeft(digits, "0")
	switch {
	case digits == "":
		return "0"
	case negative:
		return "-" + digits
	}
	return digits
}
