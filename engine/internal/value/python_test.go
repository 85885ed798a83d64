package value_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

func read(t *testing.T, text string) *value.Value {
	v, fault := yamlread.Read(yamlread.NewFile("f.yml", []byte(text)), &yamlread.Options{})
	require.Nil(t, fault)
	return v
}

func TestFloatTextIsPythonsRepr(t *testing.T) {
	for want, number := range map[string]float64{
		"0.0": 0, "-0.0": math.Copysign(0, -1), "0.0001": 1e-4, "9.9e-05": 9.9e-5, "9999999999999998.0": 1e16 - 2, "1e+16": 1e16,
		"0.30000000000000004": math.Nextafter(0.3, 1), "5e-324": 5e-324, "1.7976931348623157e+308": math.MaxFloat64, "-inf": math.Inf(-1),
	} {
		assert.Equal(t, want, value.FloatText(number))
	}
}

func TestStringIsPythonsStr(t *testing.T) {
	for text, want := range map[string]string{
		`["it's", 'a"''', "\\\t\x7f\u00a0é\u200b"]`: `["it's", 'a"\'', '\\\t\x7f\xa0é\u200b']`,
		`{1: ~, b: [yes, 1.0e+3, !!binary /ycA]}`:   `{1: None, 'b': [True, 1000.0, b"\xff'\x00"]}`,
	} {
		assert.Equal(t, want, read(t, text).String())
	}
}

func TestIdentityIsPythonsEquality(t *testing.T) {
	long := strings.Repeat("x", 300) // which is digested
	groups := [][]string{
		{"1", "1.0", "true"}, {"0", "-0.0", "no"}, {"'1'"}, {"[a, b]"}, {"[ab]"}, {"[[a], b]"}, {long + "a"}, {long + "b"},
		{"{a: 1, b: " + long + "}", "{b: " + long + ", a: 1.0}"}, {"{a: 2, b: " + long + "}"},
		{"2031-03-09 06:00:00Z", "2031-03-09 07:00:00+01:00"},
	}
	seen := map[string]bool{}
	for i, group := range groups {
		for _, text := range group {
			identity, ok := read(t, text).Identity()
			require.True(t, ok)
			seen[identity] = true
			assert.Len(t, seen, i+1, text)
		}
	}
	_, ok := read(t, "[.nan]").Identity()
	assert.False(t, ok)
}
