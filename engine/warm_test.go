package engine_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ferroclass/engine"
	"ferroclass/tests/generate"
)

// restless is a random inventory whose files are changed at random.
type restless struct {
	warmFolder
	random *rand.Rand
	generate.Inventory
}

func randomInventory(seed uint64) generate.Inventory {
	return generate.New(seed, generate.Options{Nodes: 4, Classes: 6, Queries: true, Extensions: true})
}

func newRestless(t *testing.T, seed uint64) *restless {
	r := &restless{random: rand.New(rand.NewPCG(seed, 1)), Inventory: randomInventory(seed)}
	r.root = t.TempDir()
	for _, file := range r.Files {
		r.write(t, file.Name, string(file.Data))
	}
	return r
}

// change ignores errors: an earlier change may have removed what this one needs.
func (r *restless) change() {
	place := 1 + r.random.IntN(len(r.Files)-1)
	path, other := r.path(r.Files[place].Name), r.path(r.Files[1+r.random.IntN(len(r.Files)-1)].Name)
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	switch r.random.IntN(12) {
	case 0:
		_ = os.Remove(path)
	case 1:
		_ = os.Rename(path, filepath.Join(filepath.Dir(other), filepath.Base(path)))
	case 2:
		_ = os.Rename(filepath.Dir(path), filepath.Dir(path)+"-moved")
	case 3:
		_ = os.Remove(path)
		_ = os.Symlink(other, path)
	case 4, 5, 6: // the same size and mtime
		if before, err := os.Stat(path); err == nil {
			text, _ := os.ReadFile(path)
			_ = os.WriteFile(path, []byte(strings.NewReplacer("alder", "birch", "birch", "alder").Replace(string(text))), 0o644)
			_ = os.Chtimes(path, before.ModTime(), before.ModTime())
		}
	default:
		_ = os.WriteFile(path+".new", randomInventory(r.random.Uint64()).Files[place].Data, 0o644)
		_ = os.Rename(path+".new", path)
	}
}

// answers returns each node's pillar, or its error.
func (r *restless) answers(cache *engine.Cache) (answers []string) {
	settings := engine.DefaultSettings()
	settings.InventoryBaseURI, settings.IgnoreClassNotFound, settings.InventoryIgnoreFailedNode = r.root, true, true
	for _, name := range r.Nodes {
		var node *engine.Node
		inventory, err := cache.Open(settings)
		if err == nil {
			node, err = inventory.Minion(name, nil)
		}
		if err != nil {
			answers = append(answers, err.Error())
		} else {
			answers = append(answers, string(node.Pillar().AppendExact(nil)))
		}
	}
	return answers
}

func TestWarmEqualsColdAfterAnyChanges(t *testing.T) {
	t.Parallel()
	var all []*restless
	for seed := range uint64(30) {
		all = append(all, newRestless(t, seed))
	}
	time.Sleep(3100 * time.Millisecond) // so that the cache trusts a stat
	for seed, r := range all {
		for step := range 12 {
			require.Equal(t, r.answers(new(engine.Cache)), r.answers(&r.cache), fmt.Sprint("seed ", seed, ", step ", step))
			r.change()
		}
	}
}

func TestChangesInMidRequestLeaveNoTrace(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		r := newRestless(t, seed)
		var askers sync.WaitGroup
		var isOver atomic.Bool
		for range 3 {
			askers.Go(func() {
				for !isOver.Load() {
					r.answers(&r.cache)
				}
			})
		}
		for range 20 {
			r.change()
		}
		isOver.Store(true)
		askers.Wait()
		require.Equal(t, r.answers(new(engine.Cache)), r.answers(&r.cache), "seed %d", seed)
	}
}
