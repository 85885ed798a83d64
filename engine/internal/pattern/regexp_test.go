package pattern_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/pattern"
)

func TestSearchGivesPythonsGroups(t *testing.T) {
	for source, want := range map[string][]string{
		`caf\é`:                 {"café"},
		`(?#see [1 (a)(\d)(\d)`: {"01", "0", "1"},
		`(?i)(?s)CAF(.)`:        {"café", "é"},
		`\_(?i:X)\Z`:            {"_x"},
	} {
		compiled, err := pattern.CompileRegexp(source)
		require.NoError(t, err, source)
		_, groups, fault := compiled.Search("café01_x")
		require.Nil(t, fault)
		assert.Equal(t, want, groups, source)
	}
}

func TestWhatPythonWouldReadOtherwiseIsRefused(t *testing.T) {
	for source, cause := range map[string]string{
		`^web(?i)`:   "must come first",
		`\p{L}`:      `escape \p`,
		`(?x)a #(b)`: "in a comment",
		`(?'n'a)`:    "Python lacks",
		`a\`:         `\ at end`,
	} {
		_, err := pattern.CompileRegexp(source)
		assert.ErrorContains(t, err, cause, source)
	}
}
