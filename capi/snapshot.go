package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"ferroclass/engine"
)

// mostSnapshots bounds what a host that never releases one can pile up.
const mostSnapshots = 64

// shelf keeps loaded inventories under tokens. A token ends with the digest of
// the files, so that one which is not here, after a fork or a long time unused,
// can be loaded again without an edit slipping in.
type shelf struct {
	mutex sync.Mutex
	kept  []*snapshot // the most recently used last
}

type snapshot struct {
	token string
	*nodeReplies
}

var snapshots shelf

func init() {
	register("load", func(s *source) (any, error) {
		inventory, err := s.open()
		if err != nil {
			return nil, err
		}
		token := fmt.Sprintf("%x", rand.Uint64()) + freeze(inventory)
		snapshots.keep(token, inventory)
		return token, nil
	})
	register("release", func(s *source) (any, error) {
		snapshots.release(s.Snapshot)
		return nil, nil
	})
}

// freeze reads all files, and returns the end of a token for them.
func freeze(inventory *engine.Inventory) string {
	inventory.Preload()
	return fmt.Sprintf("-%x", inventory.Digest())
}

func (s *shelf) find(token string, open func() (*engine.Inventory, error)) (*snapshot, error) {
	if found := s.use(token); found != nil {
		return found, nil
	}
	inventory, err := open()
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(token, freeze(inventory)) {
		const exitTemporary = 75
		return nil, newFailure("stale-snapshot", exitTemporary, "the inventory has changed since it was loaded",
			"this process does not hold the old files, so load it again")
	}
	return s.keep(token, inventory), nil
}

func (s *shelf) use(token string) *snapshot {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i, found := range slices.Backward(s.kept) {
		if found.token == token {
			s.kept = append(slices.Delete(s.kept, i, i+1), found)
			return found
		}
	}
	return nil
}

func (s *shelf) keep(token string, inventory *engine.Inventory) *snapshot {
	kept := &snapshot{token, newNodeReplies(inventory)}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.kept = append(s.kept, kept); len(s.kept) > mostSnapshots {
		s.kept = slices.Delete(s.kept, 0, 1)
	}
	return kept
}

func (s *shelf) release(token string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.kept = slices.DeleteFunc(s.kept, func(each *snapshot) bool { return each.token == token })
}
