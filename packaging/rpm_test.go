package packaging_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRPMs(t *testing.T) {
	source := newCheckout(t, "rpmbuild", "rpm2cpio", "cpio", "gcc", "python3")
	assert.Equal(t, source.run(`grep -Po '^go \K\d+\.\d+' go.mod`),
		source.run(`grep -Po '^%global go_version \K.*' packaging/ferroclass.spec`), "the spec asks for the Go of go.mod")

	source.run(`make packaging; rm dist/*.src.rpm; mkdir ../root; cd ../root
		for rpm in ../source/dist/*.rpm; do rpm2cpio "$rpm" | cpio -id; done`)
	assert.Equal(t, "ferroclass\nferroclass-salt-adapter\npython3-ferroclass",
		source.run(`rpm --dbpath "$PWD/../db" -qp --queryformat '%{name}\n' dist/*.rpm | sort`))

	source.rendersExample("../root/usr/bin")
	packages := source.run(`echo ../root/usr/lib*/python3*/site-packages`)
	source.pythonRendersExample(packages)
	assert.Equal(t, "['pillar', 'tops']", source.run(`PYTHONPATH=$1 python3 -B -c 'import importlib.metadata, os
(entry,) = importlib.metadata.distribution("ferroclass-salt-adapter").entry_points
assert entry.group == "salt.loader"
print(sorted(os.listdir(*entry.load().__path__)))'`, packages))

	t.Run("onedir", func(t *testing.T) { testLinksIntoOnedir(shell{t, source.folder}) })
}

// Of Salt's package, the triggers see only the name and the folder of its Python.
const onedirSpec = `Name: salt
Version: %{minor}
Release: 1
Summary: The layout of Salt's onedir package
License: none
%description
%install
mkdir -p %{buildroot}/opt/saltstack/salt/lib/python3.%{minor}/site-packages
%files
/opt/saltstack/salt
`

func testLinksIntoOnedir(source shell) {
	t := source.t
	if os.Geteuid() != 0 {
		t.Skip("rpm --root needs root")
	}
	source.run(`echo "$1" > salt.spec
		for minor in 10 14; do rpmbuild -bb --nodeps -D "_topdir $PWD/salt" -D "minor $minor" salt.spec; done`, onedirSpec)
	linksAfter := func(arguments string) string {
		return source.run(`rpm --root "$PWD/../system" --nodeps ` + arguments + ` >&2
			cd ../system; find . -path './opt/*' -type l -printf '%P\n' | sort | while read -r link; do
				test -d ".$(readlink "$link")"; echo "${link#opt/saltstack/salt/lib/}"
			done`)
	}
	links := func(python string) string {
		return python + "/site-packages/ferroclass\n" + python + "/site-packages/ferroclass_salt_adapter.dist-info"
	}

	assert.Empty(t, linksAfter(`--install dist/*.rpm`))
	assert.Equal(t, links("python3.10"), linksAfter(`--install salt/RPMS/*/salt-10-*`))
	assert.Contains(t, linksAfter(`--upgrade salt/RPMS/*/salt-14-*`), links("python3.14"))
	assert.Empty(t, linksAfter(`--erase ferroclass-salt-adapter`))
	assert.Contains(t, linksAfter(`--install dist/ferroclass-salt-adapter-*`), links("python3.14"))
	assert.Empty(t, linksAfter(`--erase salt`))
}
