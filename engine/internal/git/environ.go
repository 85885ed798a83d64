package git

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Environ is the environment variables for git. It is one text, so that a Remote
// can be compared. The zero value stands for those of the process.
type Environ struct{ joined string }

// NewEnviron takes variables in the form of [os.Environ], or nil for those of the process.
func NewEnviron(variables []string) Environ {
	if variables == nil {
		return Environ{}
	}
	return Environ{strings.Join(variables, "\x00") + "\x00"}
}

func (e Environ) list() []string {
	if e.joined == "" {
		return os.Environ()
	}
	return strings.FieldsFunc(e.joined, func(char rune) bool { return char == 0 })
}

// Lookup is like [os.LookupEnv].
func (e Environ) Lookup(name string) (text string, isSet bool) {
	for _, variable := range slices.Backward(e.list()) {
		if text, isSet = strings.CutPrefix(variable, name+"="); isSet {
			return text, true
		}
	}
	return "", false
}

// findGit searches this PATH, where package exec would search that of the process.
func (e Environ) findGit() (string, error) {
	folders, _ := e.Lookup("PATH")
	for _, folder := range filepath.SplitList(folders) {
		if path, err := exec.LookPath(filepath.Join(folder, "git")); err == nil && filepath.IsAbs(folder) {
			return path, nil
		}
	}
	return "git", &exec.Error{Name: "git", Err: exec.ErrNotFound}
}
