package jsonread_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/jsonread"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

func read(text string) (*value.Value, *diag.Fault) {
	return jsonread.Read(yamlread.NewFile("f.json", []byte(text)))
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		`[1e3, -0, -0.0, 1E-5, 1e999, 123456789012345678901234567890]`: "[1000.0, 0, -0.0, 1e-05, inf, 123456789012345678901234567890]",
		`{"a":true,"b":[null,false,{},[]],"a":"yes"}`:                  "{'a': 'yes', 'b': [None, False, {}, []]}",
		"\ufeff" + `["\/\"\\", "\ud83d\ude00,:", ""]`:                  `['/"\\', '😀,:', '']`,
		"7": "7",
	} {
		got, fault := read(text)
		require.Nil(t, fault)
		assert.Equal(t, want, got.String())
	}
}

func TestPlaces(t *testing.T) {
	got, fault := read("{\r\n\t\"é\": 1, \"b\":\n  [1.10]}")
	require.Nil(t, fault)
	assert.Equal(t, "f.json:2:10", got.Keys().List()[1].Pos().String())
	number := got.Get("b").Items()[0]
	assert.Equal(t, "f.json:3:4", number.Pos().String())
	assert.Equal(t, "1.10", number.Written())
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 'x'}":           "f.json:2:6 invalid JSON: unexpected character looking for beginning of value",
		"[1,\n":                    "f.json:1:4 invalid JSON: unexpected end of JSON input",
		"":                         "f.json:1:1 invalid JSON: unexpected end of JSON input",
		strings.Repeat("9", 4301):  "f.json:1:1 the integer is longer than the limit of 4300 digits",
		strings.Repeat("[", 20000): "f.json:1:10001 maps and lists nest deeper than the limit of 1000 levels",
		strings.Repeat("[", 1001) + strings.Repeat("]", 1001): "f.json:1:1001 maps and lists nest deeper than the limit of 1000 levels",
	} {
		_, fault := read(text)
		require.NotNil(t, fault)
		assert.Equal(t, want, fault.Pos.String()+" "+fault.Message)
	}
}
