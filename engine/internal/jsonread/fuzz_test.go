package jsonread

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/encode"
)

// FuzzJSON holds the reader to encoding/json.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -0, 2.5e3, true, null], "a": "\ud83d\ude00\n"}`, `[NaN, -Infinity, "NaN"]`, `{"a": }`, ""} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file := &diag.File{Name: "f.json", Text: text}
		lenient, lenientFault := ReadPython(file)
		read, fault := Read(file)
		if fault != nil {
			require.True(t, !json.Valid(text) || !utf8.Valid(text) || fault.Kind == diag.OverLimit, fault.Message)
			require.Equal(t, "f.json", fault.Pos.FileName())
			return
		}
		require.True(t, json.Valid(text))
		require.Nil(t, lenientFault)
		require.Equal(t, read.String(), lenient.String())
		var want, got any
		if json.Unmarshal(text, &want) == nil { // it refuses numbers that no float holds
			require.NoError(t, json.Unmarshal(encode.Append(nil, read, encode.Format{}), &got))
			require.Equal(t, want, got)
		}
	})
}
