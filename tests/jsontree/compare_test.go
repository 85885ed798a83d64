package jsontree

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func compareTexts(t *testing.T, want, got string, ordered Order) error {
	t.Helper()
	wantTree, err := Parse(want)
	require.NoError(t, err)
	gotTree, err := Parse(got)
	require.NoError(t, err)
	return Compare(wantTree, gotTree, ordered)
}

func TestEveryValueEqualsOnlyItself(t *testing.T) {
	values := []string{
		`null`, `true`, `false`, `0`, `0.0`, `1`, `1.0`, `"1"`, `""`, `NaN`, `"NaN"`, `Infinity`, `-Infinity`,
		`18446744073709551616`, `18446744073709551617`, `[]`, `[1]`, `[1, 1]`, `[NaN, "\"NaN"]`, `[NaN, "\"0e999"]`,
		`{}`, `{"a": 1}`, `{"a": null}`, `{"a": 1, "b": 2}`, `{"b": 2, "a": 1}`,
	}
	for _, want := range values {
		for _, got := range values {
			assert.Equal(t, want == got, compareTexts(t, want, got, Everywhere) == nil, "%s and %s", want, got)
		}
	}
}

func TestCompareNamesThePlace(t *testing.T) {
	err := compareTexts(t, `{"a": [{"b": 1}], "c": 0}`, `{"c": 0, "a": [{"b": 1.0}]}`, Nowhere)
	assert.EqualError(t, err, "a:0:b: want 1, got the float 1")
}

func TestParseRefusesWhatIsNotOneValue(t *testing.T) {
	for _, text := range []string{``, `{"a": 1`, `{} {}`, `nan`} {
		_, err := Parse(text)
		assert.Error(t, err, text)
	}
}
