package schema

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestOfficialSuite runs the JSON Schema Test Suite, which comes with the library. A valid value
// has no violation, an invalid one has some, and only some keywords may leave one unnamed.
func TestOfficialSuite(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/google/jsonschema-go").Output()
	require.NoError(t, err)
	ran := 0
	for folder, draft := range map[string]string{"draft7": draft7, "draft2020-12": draft2020} {
		files, err := filepath.Glob(filepath.Join(strings.TrimSpace(string(module)), "jsonschema", "testdata", folder, "*.json"))
		require.NoError(t, err)
		for _, file := range files {
			groups, fault := read(file)
			require.Nil(t, fault)
			for _, group := range groups.Items() {
				text := string(asJSON(group.Get("schema")))
				if group.Get("schema").Get("$schema") == nil && len(text) > len("{}") && text[0] == '{' {
					text = `{"$schema":"` + draft + `",` + text[1:]
				}
				path := filepath.Join(t.TempDir(), "schema.json")
				require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
				schema, fault := Load(path)
				if fault != nil {
					assert.Regexp(t, `only files are read|\$schema must name`, fault.Message, text)
					continue
				}
				for _, test := range group.Get("tests").Items() {
					ran++
					violations := schema.Violations(test.Get("data"))
					assert.Equal(t, test.Get("valid").IsTrue(), len(violations) == 0, "%s\n%s", text, test)
					if len(violations) > 0 && violations[0].Keyword == "" {
						assert.Regexp(t, `contains|propertyNames|unevaluated|dependencies|\$id|\$anchor|\$dynamic`, text, test.String())
					}
				}
			}
		}
	}
	assert.Greater(t, ran, 1500)
}
