package git

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseAddress(t *testing.T) {
	for repo, want := range map[string]Address{
		"file:///srv/a@b.git":         {shown: "file:///srv/a@b.git", argument: "/srv/a@b.git"},
		"git+ssh://git@h:ops/inv.git": {shown: "git+ssh://git@h:ops/inv.git", argument: "git@h:ops/inv.git"},
		"git+ssh://git@h/inv.git":     {shown: "git+ssh://git@h/inv.git", argument: "git+ssh://git@h/inv.git"},
		"git+ssh://git:pw@h:inv":      {"git+ssh://git@h:inv", "git@h:inv", "git", "pw"},
		"git@h:inv":                   {shown: "git@h:inv", argument: "git@h:inv"},
		"https://h:8443/a@b":          {shown: "https://h:8443/a@b", argument: "https://h:8443/a@b"},
		"https://[::1]/a@b":           {shown: "https://[::1]/a@b", argument: "https://[::1]/a@b"},
		"https://token@h/r":           {shown: "https://h/r", argument: "https://token@h/r"},
		"https://u:p%40w@h/r":         {"https://h/r", "https://h/r", "u", "p@w"},
		"https://u:p@w%@h/r":          {"https://h/r", "https://h/r", "u", "p@w%"},
		"https://u:/p/w@h/r":          {"https://h/r", "https://h/r", "u", "/p/w"},
	} {
		assert.Equal(t, want, ParseAddress(repo), repo)
	}
}

func TestEveryAddressHasAFileName(t *testing.T) {
	assert.Equal(t, "git@h:ops_inv.git", ParseAddress("git+ssh://git@h:ops/inv.git").fileName())
	assert.Regexp(t, `^\.\.-\w+$`, ParseAddress("..").fileName())
	long := strings.Repeat("x", 300)
	assert.Less(t, len(ParseAddress(long).fileName()), 240)
	assert.NotEqual(t, ParseAddress(long).fileName(), ParseAddress(long+"y").fileName())
}

func TestWaitingForALockEnds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	unlock, err := lock(path, 0)
	require.NoError(t, err)
	_, err = lock(path, 5*time.Millisecond)
	require.ErrorContains(t, err, "another process has held the lock")
	unlock()
	unlock, err = lock(path, 0)
	require.NoError(t, err)
	unlock()
}
