package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

const puppetSite = `
-- reclass-config.yml --
output: json
-- classes/web.yml --
applications: [profile.web]
parameters:
  port: 443
  texts: ["on", "1_000", "1,000", "0o7", "1e3", "12:30", ":symbol", "2031-03-09", "~", "", "é😀", "two\nlines", "=", "0x_1"]
  typed: [yes, null, 1.0e+20, 0644, 2031-03-09, 2031-03-09 06:30:00, {2031-03-09: due, 1: one}]
-- nodes/web01.example.com.yml --
classes: [web]
environment: staging
parameters: {url: "https://${_reclass_:name:short}:${port}"}
-- environments/staging/modules/profile/manifests/web.pp --
class profile::web {
  notice("in ${environment}: ${url} ${String($texts, '%p')} ${String($typed, '%p')}.")
}
-- environments/production/environment.conf --
-- site.pp --
-- client/facts/web01.example.com.yaml --
--- !ruby/object:Puppet::Node::Facts
name: web01.example.com
values: {url: a fact that the parameter replaces}
`

func TestPuppetAppliesTheClassifiedNode(t *testing.T) {
	if _, err := exec.LookPath("puppet"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	root := writeInventory(t, txtar.Parse([]byte(puppetSite)).Files)
	require.NoError(t, os.Mkdir(filepath.Join(root, "state"), 0o755))

	// With fixed facts and a fixed name, Facter has nothing to find out.
	got := runShell(t, root, `LC_ALL=C.UTF-8 puppet apply site.pp --noop --color=false --no-report --certname web01.example.com \
		--facts_terminus yaml --yamldir "$PWD/client" --clientyamldir "$PWD/client" --environmentpath "$PWD/environments" \
		--confdir "$PWD/state" --vardir "$PWD/state" --codedir "$PWD/state" --ssldir "$PWD/state" --logdir "$PWD/state" \
		--rundir "$PWD/state" --publicdir "$PWD/state" \
		--node_terminus exec --external_nodes "$(command -v ferroclass) enc -b $PWD --"`)

	require.Zero(t, got.exit, got.stderr)
	assert.Contains(t, got.stdout, `in staging: https://web01:443 `+
		`['on', '1_000', '1,000', '0o7', '1e3', '12:30', ':symbol', '2031-03-09', '~', '', 'é😀', "two\nlines", '=', '0x_1'] `+
		`[true, undef, 1.0e+20, 420, '2031-03-09', '2031-03-09 06:30:00', {'2031-03-09' => 'due', 1 => 'one'}].`)
}
