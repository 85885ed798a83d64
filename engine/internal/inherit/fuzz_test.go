package inherit

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ferroclass/engine/internal/diag"
)

func FuzzMappings(f *testing.F) {
	f.Add(`* default`, "web01")
	f.Add(`"w[!a-c]b??" 'a b' c\ d`, "web01")
	f.Add(`/^(?P<role>[a-z]+)(\d{,2})(?(2)|x)(?P=role)?\Z/ role.\\g<role> n\2`, "web01")
	f.Fuzz(func(t *testing.T, source, node string) {
		if words, err := splitWords(source); err == nil {
			quoted := ""
			for _, word := range words {
				quoted += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			}
			again, err := splitWords(quoted)
			require.NoError(t, err)
			require.Equal(t, words, again, "quoted words split back")
		}
		mapping, fault := ParseMapping(source)
		if fault != nil {
			require.Equal(t, diag.BadMapping, fault.Kind)
			return
		}
		classes, fault := mapping.appendClasses(nil, node)
		if fault != nil {
			require.Equal(t, diag.OverLimit, fault.Kind)
			return
		}
		require.LessOrEqual(t, len(classes), len(mapping.classes))
		again, _ := mapping.appendClasses(slices.Clone(classes), node)
		require.Equal(t, classes, again, "a class is given once")
	})
}
