package encode

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// FuzzScalars reads any YAML, and takes it as a text too. What we write of either must read back.
func FuzzScalars(f *testing.F) {
	for _, seed := range []string{
		"0x1F", "-0b1_0", "017", "1:30:59.5", "1e+20", "1.0e+3", ".NaN", "off", "~", "2031-3-9 6:30:00.5 -2", "2031-03-09",
		"!!binary aGk=", "!!float 1", `"\x85\u2028\U0001F600"`, "a: &x {1: [b, c]}\nd: {<<: *x, $: !!set {e}}", "!!omap [a: 1]",
	} {
		f.Add(seed, false)
	}
	f.Add("0o17", true)
	f.Fuzz(func(t *testing.T, text string, isCore bool) {
		options := &yamlread.Options{}
		if isCore {
			options.Version = yamlread.Core
		}
		if utf8.ValidString(text) {
			var members value.MapBuilder
			members.Set(text, value.ListOf([]string{text}))
			readsBack(t, members.Map(diag.Pos{}), options)
		}
		read, fault := yamlread.Read(yamlread.NewFile("f.yml", []byte(text)), options)
		if fault != nil {
			require.Equal(t, "f.yml", fault.Pos.FileName())
			_, excerpt := new(diag.Locator).Locate(fault)
			require.Less(t, len(fault.Message)+len(excerpt.Line), 2000)
		} else if read.Count() < 10_000 {
			readsBack(t, read, options)
		}
	})
}

func readsBack(t *testing.T, v *value.Value, options *yamlread.Options) {
	t.Helper()
	tagged := AppendTagged(nil, v)
	require.True(t, json.Valid(tagged), "%s", tagged)
	untagged, err := ReadTagged(tagged, diag.Pos{})
	require.NoError(t, err)
	require.Equal(t, v.String(), untagged.String(), "%s", tagged)
	if options.Version == yamlread.Core && v.Is(value.BeyondJSON) { // YAML 1.2 has no plain dates
		return
	}
	for _, compact := range []bool{false, true} {
		var written bytes.Buffer
		require.NoError(t, Write(&written, v, Format{YAML: true, Compact: compact}))
		again, fault := yamlread.Read(yamlread.NewFile("again.yml", written.Bytes()), options)
		require.Nil(t, fault, written.String())
		require.Equal(t, string(tagged), string(AppendTagged(nil, again)), written.String())
	}
}
