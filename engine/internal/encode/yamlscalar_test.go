package encode

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ferroclass/engine/internal/value"
)

func TestTextIsQuotedOnlyWhereAReaderNeedsIt(t *testing.T) {
	for text, want := range map[string]string{
		"web01": "web01", "10.0.0.9": "10.0.0.9", "128M": "128M", "/a b": "/a b", "it's": "it's", "https://a/#b": "https://a/#b",
		"": "''", "y": "'y'", "oFF": "'oFF'", "0o7": "'0o7'", "1e3": "'1e3'", "22:22": "'22:22'", "2031-03-09": "'2031-03-09'",
		":symbol": "':symbol'", "1,000": "'1,000'", "a: b": "'a: b'", "a #b": "'a #b'", "'a": "'''a'", "<<": "'<<'", "é\n": `"\xe9\n"`,
	} {
		assert.Equal(t, want, string(Append(nil, value.Of(text), Format{YAML: true})))
	}
	assert.Equal(t, "['a,b', c]", string(Append(nil, value.ListOf([]string{"a,b", "c"}), Format{YAML: true, Compact: true})))
}
