package store

import (
	"sync"
	"sync/atomic"

	"ferroclass/engine/internal/limit"
)

// repeats counts the entries that a walk lists again through links. A few
// folders that link to each other give more paths than any walk can take.
type repeats struct {
	seen  sync.Map // of fileID
	count atomic.Int64
}

func (r *repeats) note(here *visit) {
	if !here.isLinked {
		return
	}
	if _, isRepeat := r.seen.LoadOrStore(here.id, nil); isRepeat {
		r.count.Add(int64(1 + len(here.listing)))
	}
}

func (r *repeats) areTooMany() bool { return r.count.Load() > limit.LinkedEntries }
