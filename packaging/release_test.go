package packaging_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBumpAndTag(t *testing.T) {
	source := newCheckout(t)
	source.run(`git init -q --bare ../remote; git remote add origin ../remote`)
	source.refuses(`make bump-version`, "VERSION_NEW=X.Y.Z")
	source.refuses(`make bump-version VERSION_NEW=v98.7`, "VERSION_NEW=X.Y.Z")

	assert.Equal(t, "engine/doc.go", source.run(`make -s bump-version VERSION_NEW=98.7.6; git diff --name-only`))
	source.refuses(`make tag`, "commit your changes")
	source.refuses(`git commit -qam bump; make tag`, "no section for 98.7.6")

	source.run(`sed -i '1a ## 98.7.6\nNews.' CHANGELOG.md; git commit -qam notes; make tag; make tag`)
	assert.Equal(t, source.run(`git rev-parse HEAD`), source.run(`git -C ../remote rev-parse 'v98.7.6^{commit}'`))
	assert.Equal(t, "News.", source.run(`cat build/release-notes.md`))
	source.refuses(`git commit -q --allow-empty -m later; make tag`, "names another commit")
}

func TestSign(t *testing.T) {
	source := newCheckout(t, "gpg", "gpg-agent")
	source.refuses(`make sign`, "GPG_KEY=ID")
	source.run(`export GNUPGHOME=$(mktemp -d); trap 'gpgconf --kill all; rm -rf "$GNUPGHOME"' EXIT
		gpg --batch --passphrase '' --quick-generate-key test@example.com ed25519
		make sign GPG_KEY=test@example.com
		for tarball in dist/*.tar.gz; do gpg --verify "$tarball.asc" "$tarball"; done`)
}

func TestOBSProjectComesFromOscrc(t *testing.T) {
	source := newCheckout(t, "python3")
	const dryRun = `XDG_CONFIG_HOME=$PWD make --dry-run osc-sync `
	source.run(`mkdir osc; touch osc/oscrc`)
	source.refuses(dryRun, "OBS_PROJECT=NAME")
	assert.Contains(t, source.run(dryRun+`OBS_PROJECT=devel:tools`), `"devel:tools"`)

	source.run(`printf '[https://obs.example.com/]\nuser=ann\naliases = x, work\n[https://api.opensuse.org]\nuser = bob\n' > osc/oscrc`)
	assert.Contains(t, source.run(dryRun), `"home:bob:ferroclass"`)
	for _, server := range []string{"https://obs.example.com", "work"} {
		assert.Contains(t, source.run(`printf '[general]\napiurl = %s\n' "$1" >> osc/oscrc; `+dryRun, server), `"home:ann:ferroclass"`)
	}
}
