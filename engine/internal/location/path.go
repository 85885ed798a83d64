package location

import (
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
)

// ExpandPath expands a leading ~ and each $VAR or ${VAR}. As in Python, what is
// unknown stays as it is, so that $TYPO/nodes never becomes /nodes.
func ExpandPath(path string, lookupEnv func(string) (string, bool)) string {
	if first, _, _ := strings.Cut(path, "/"); strings.HasPrefix(first, "~") {
		if home := homeOf(first[1:], lookupEnv); home != "" {
			path = home + path[len(first):]
		}
	}
	if !strings.Contains(path, "$") {
		return path
	}
	return regexp.MustCompile(`\$(\w+|\{[^}]*\})`).ReplaceAllStringFunc(path, func(variable string) string {
		if text, isSet := lookupEnv(strings.Trim(variable, "${}")); isSet {
			return text
		}
		return variable
	})
}

func homeOf(name string, lookupEnv func(string) (string, bool)) string {
	lookup := func() (*user.User, error) { return user.Lookup(name) }
	if name == "" {
		if home, _ := lookupEnv("HOME"); home != "" {
			return home
		}
		lookup = user.Current // a service may have no HOME
	}
	if account, err := lookup(); err == nil {
		return account.HomeDir
	}
	return ""
}

func pathIn(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}
