package encode

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

func TestWritingInBatchesGivesTheBytesOfOnePass(t *testing.T) {
	var wide value.MapBuilder
	items := make([]*value.Value, 20_000)
	for i := range items {
		pair := value.ListOf([]string{"a", "b"})
		items[i] = []*value.Value{value.IntOf(i), pair, value.Record(value.TextKeys("k", "j"), pair, value.EmptyList)}[i%3]
		wide.Put(value.IntOf(-i).Key(), items[i])
	}
	long := value.NewList(items, diag.Pos{})
	nested := value.Record(value.TextKeys("z", "a", "m"), long, wide.Map(diag.Pos{}), value.NewList([]*value.Value{long, long}, diag.Pos{}))
	for _, v := range []*value.Value{long, nested} {
		require.Greater(t, weight(v), 2*batchWeight)
		for _, format := range []Format{{}, {Compact: true}, {Sorted: true}, {YAML: true}, {YAML: true, Compact: true}} {
			var got bytes.Buffer
			require.NoError(t, Write(&got, v, format))
			want := string(Append(nil, v, format)) + format.syntax().ending()
			require.True(t, want == got.String(), "%+v", format)
		}
	}
}
