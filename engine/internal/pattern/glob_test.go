package pattern_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ferroclass/engine/internal/pattern"
)

func TestGlobsMatchAsFnmatchDoes(t *testing.T) {
	for _, c := range []struct{ glob, match, miss string }{
		{"a*", "a/.b\n", ""}, {"a?c", "aéc", "ac"}, {"*a*b", "aabab", "aaba"}, {"WEB", "WEB", "web"},
		{"[a-c]", "b", "-"}, {"[!a-c]", "d", "b"}, {"[^a]", "^", "b"}, {"[]a]", "]", "["}, {"[!]]", "a", "]"},
		{"[a-]", "-", "b"}, {"[c-ax]", "x", "b"}, {"[a", "[a", "a"}, {"[]", "[]", "]"}, {`\*`, `\a`, "*"}, {"{a,b}", "{a,b}", "a"},
	} {
		glob := pattern.CompileGlob(c.glob)
		assert.True(t, glob.Matches(c.match), "%s, %s", c.glob, c.match)
		assert.False(t, glob.Matches(c.miss), "%s, %s", c.glob, c.miss)
	}
}
