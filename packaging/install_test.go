package packaging_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStagedInstall(t *testing.T) {
	source := newCheckout(t)
	root := source.in("../a root")
	source.run(`mkdir -p "../a root"/opt/{bin,share/man/man1} && touch "../a root"/opt/{bin/ferroclass-mine,share/man/man1/other.1}`)
	before := root.run(`find . | sort`)

	source.run(`umask 077; make install DESTDIR="$1" PREFIX=/opt`, root.folder)
	source.rendersExample(`"../a root/opt/bin"`)
	assert.Empty(t, root.run(`find opt/*/* -newer opt/share/man/man1/other.1 ! -perm 644 ! -perm 755`))
	source.run(`diff -r -x __pycache__ contrib "$1/opt/share/ferroclass/contrib"`, root.folder)
	root.run(`test -s opt/share/licenses/ferroclass/github.com/spf13/cobra/LICENSE.txt`)

	for command := range strings.FieldsSeq(source.run(`ls build/stage/bin`)) {
		root.run(`cd opt/share; ls man/man1/$1.1 bash-completion/completions/$1 zsh/site-functions/_$1 fish/*/$1.fish`, command)
	}
	subcommands := strings.Fields(root.run(`opt/bin/ferroclass __complete "" | cut -sf1 | grep -vx -e help -e completion`))
	for _, name := range subcommands {
		assert.Contains(t, root.run(`cat opt/share/man/man1/ferroclass-$1.1`, name), `\fBferroclass `+name)
	}

	source.run(`make install DESTDIR="$1" PREFIX=/opt GO=false`, root.folder)
	source.run(`make clean uninstall DESTDIR="$1" PREFIX=/opt GO=false`, root.folder)
	assert.Equal(t, before, root.run(`find . | sort`))
}

func TestTarballsAreReproducibleAndBuildOffline(t *testing.T) {
	source := newCheckout(t, "gcc", "python3")
	source.run(`touch untracked; make checksums; cd dist; sha256sum --check *.sha256`)
	sums := source.run(`cat dist/*.sha256`)
	assert.Equal(t, sums, source.run(`umask 077; git clone -q . ../clone; cd ../clone; TZ=Asia/Tokyo make -s checksums; cat dist/*.sha256`))

	source.run(`tar -xf dist/$1.tar.gz -C ..; tar -xf dist/$1-vendor.tar.gz -C ../$1`, release)
	unpacked := source.in("../" + release)
	assert.NoFileExists(t, unpacked.folder+"/untracked")
	unpacked.run(`GOPROXY=off GOMODCACHE="$1" make build`, t.TempDir())
	unpacked.rendersExample("bin")
	unpacked.pythonRendersExample("python")
	assert.Equal(t, sums, unpacked.run(`make -s checksums; cat dist/*.sha256`))

	assert.NotContains(t, source.run(`echo >> README.md; make -s dist; ls dist`), release+".tar.gz.sha256")
}
