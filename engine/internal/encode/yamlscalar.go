package encode

import (
	"strings"

	"ferroclass/engine/internal/value"
)

// appendYAMLLeaf appends a scalar or an empty list or map.
func appendYAMLLeaf(out []byte, v *value.Value, inFlow bool) []byte {
	return appendYAMLScalar(out, v.Kind(), v.Text(), v.Traits(), inFlow)
}

func appendYAMLKey(out []byte, key *value.Key, inFlow bool) []byte {
	return appendYAMLScalar(out, key.Kind(), key.Text(), key.Traits(), inFlow)
}

func appendYAMLScalar(out []byte, kind value.Kind, text string, traits value.Traits, inFlow bool) []byte {
	switch kind {
	case value.String:
		return appendYAMLText(out, text, traits, inFlow)
	case value.List:
		return append(out, "[]"...)
	case value.Map:
		return append(out, "{}"...)
	case value.Float:
		return appendYAMLFloat(out, text)
	case value.Binary:
		return appendYAMLText(append(out, "!!binary "...), text, 0, inFlow)
	default:
		return append(out, jsonWord(kind, text)...)
	}
}

func appendYAMLFloat(out []byte, text string) []byte {
	switch text {
	case "inf", "nan":
		return append(append(out, '.'), text...)
	case "-inf":
		return append(out, "-.inf"...)
	}
	if !strings.Contains(text, ".") { // YAML 1.1 reads 1e+20 as text
		text = strings.Replace(text, "e", ".0e", 1)
	}
	return append(out, text...)
}

func appendYAMLText(out []byte, text string, traits value.Traits, inFlow bool) []byte {
	switch {
	case traits&value.HasUnprintable != 0:
		return append(appendEscaped(append(out, '"'), text, value.AppendEscape), '"')
	case readsAsText(text) && (traits&value.HasPunctuation == 0 || !inFlow && !endsEarly(text)):
		return append(out, text...)
	}
	return append(append(append(out, '\''), strings.ReplaceAll(text, "'", "''")...), '\'')
}

// endsEarly reports whether a plain scalar in block style would be cut short.
func endsEarly(text string) bool {
	return text[len(text)-1] == ':' || strings.Contains(text, ": ") || strings.Contains(text, " #")
}

// readsAsText reports whether printable ASCII without quotes is text to every
// reader: YAML 1.1, YAML 1.2, and Ruby's, which Puppet uses and which finds
// numbers, booleans and symbols in more places than either. In doubt it says no.
func readsAsText(text string) bool {
	if text == "" || text[len(text)-1] == ' ' {
		return false
	}
	switch first := text[0]; {
	case 'a' <= first|0x20 && first|0x20 <= 'z':
		return len(text) > len("false") || !isKeyword(text)
	case '0' <= first && first <= '9', first == '_':
		isAddress := strings.Count(text, ".") > 1 && !strings.Contains(text, ":")
		return isAddress || strings.TrimLeft(text, "0123456789abcdefABCDEFxXoOtTZ_+-.,: ") != ""
	case first == '.':
		return strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../")
	default:
		return first == '/' || first == '$' || first == '(' || first == '^' || first == '\\'
	}
}

func isKeyword(short string) bool {
	var lower [len("false")]byte
	for i := range len(short) {
		lower[i] = short[i] | 0x20
	}
	switch string(lower[:len(short)]) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return true
	}
	return false
}
