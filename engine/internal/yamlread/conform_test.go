package yamlread_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

func readText(text string) (*value.Value, *diag.Fault) {
	return yamlread.Read(yamlread.NewFile("f.yml", []byte(text)), &yamlread.Options{})
}

func TestAByteOrderMarkInAValueHarmsNoLaterLine(t *testing.T) {
	for offset := range 1100 { // past two ends of yaml.v3's buffer
		padding := strings.Repeat("x", offset)
		read, fault := readText("a: " + padding + "\ufeffy\nbb: 1\ncc: 2\n")
		require.Nil(t, fault, offset)
		require.Equal(t, `{'a': '`+padding+`\ufeffy', 'bb': 1, 'cc': 2}`, read.String())
	}
}

func TestAByteOrderMarkThatStartsALaterLineIsRefused(t *testing.T) {
	for text, place := range map[string]string{"# licence\n\ufeffparameters: {a: 1}\n": "f.yml:2:1", "\ufeff\ufeffa: 1\n": "f.yml:1:1"} {
		_, fault := readText(text)
		require.NotNil(t, fault)
		assert.Equal(t, place, fault.Pos.String())
		assert.Contains(t, fault.Message, "byte order mark")
	}
}

func TestLinesAreCountedAsAnEditorDoes(t *testing.T) {
	for text, place := range map[string]string{
		"a: 'x\u2028y\u0085z'\nb: 1\n": "f.yml:2:4",
		"{a: 'x\u2029y', b: 1}\n":      "f.yml:1:15",
		"a: 0\r\r\nb: 1\r\r\n":         "f.yml:2:4",
		"a: 0\rb: 1\r":                 "f.yml:2:4",
	} {
		read, fault := readText(text)
		require.Nil(t, fault)
		assert.Equal(t, place, read.Items()[1].Pos().String(), "%q", text)
	}
}
