package expr

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

var usual = &Syntax{ReferenceOpen: "${", ReferenceClose: "}", QueryOpen: "$[", QueryClose: "]", Escape: `\`, Delimiter: ":"}

func partsOf(t *testing.T, text string) []Part {
	t.Helper()
	compiled, fault := usual.Compile(text, diag.Pos{})
	require.Nil(t, fault, text)
	if template, ok := compiled.Payload().(*Template); ok {
		return template.Parts
	}
	return textParts(compiled.Text())
}

func FuzzReferences(f *testing.F) {
	for _, seed := range []string{"${a:b}", `x\${a} \\${b}`, "${a:${b}::${c}d}", `${a\:b\}}`, "${", "${}", "a $[ exports:a ] b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.Contains(text, `\`) {
			escaped, _ := PlainText(partsOf(t, strings.NewReplacer("${", `\${`, "$[", `\$[`).Replace(text)))
			require.Equal(t, text, escaped, "escaping every mark gives plain text")
		}
		path := usual.SplitPath(text).Texts()
		require.Equal(t, text, usual.JoinPath(path), "a path joins back")

		if _, fault := usual.Compile(text, diag.Pos{}); fault != nil {
			require.Contains(t, text, fault.Phrase)
			require.Less(t, len(fault.Message), 2000)
			return
		}
		var whole string
		for _, part := range partsOf(t, text) {
			switch {
			case part.Reference != nil:
				whole += part.Reference.Source
				require.Equal(t, []Part{part}, partsOf(t, part.Reference.Source), "a reference means the same alone")
			case part.Query != nil:
				whole += part.Query.Source
			default:
				whole += part.Text
			}
		}
		require.Equal(t, strings.ReplaceAll(text, `\`, ""), strings.ReplaceAll(whole, `\`, ""), "only escapes are lost")
	})
}

func FuzzQueries(f *testing.F) {
	for _, seed := range []string{
		"exports:a", "+AllEnvs +IgnoreErrors exports:a:b if exports:c == 1.5", "if exports:a!=self:b or true == exports:c and exports:d==x",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		query, err := usual.parseQuery(text)
		if err != nil {
			require.Less(t, len(err.Error()), 2000)
			return
		}
		require.True(t, query.Select != nil || len(query.Tests) > 0)
		again, err := usual.parseQuery(spelled(query))
		require.NoError(t, err)
		require.Equal(t, query, again, "a query means the same in its plainest spelling")
	})
}

func spelled(query *Query) string {
	path := func(root string, below Path) string {
		return usual.JoinPath(append(Path{value.NewName(root)}, below...).Texts())
	}
	var words []string
	if query.AllEnvs {
		words = append(words, "+AllEnvs")
	}
	if query.IgnoreErrors {
		words = append(words, "+IgnoreErrors")
	}
	if query.Select != nil {
		words = append(words, path("exports", query.Select))
	}
	for i, test := range query.Tests {
		joint, operator, operand := "and", "==", path("self", test.Self)
		if i == 0 {
			joint = "if"
		} else if test.Or {
			joint = "or"
		}
		if test.Negated {
			operator = "!="
		}
		if test.Literal != nil {
			operand = test.Literal.Written()
		}
		words = append(words, joint, path("exports", test.Export), operator, operand)
	}
	return strings.Join(words, " ")
}
