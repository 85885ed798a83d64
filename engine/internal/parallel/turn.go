package parallel

import (
	"slices"
	"sync"
)

// Turn is a lock that goes to the earliest job that waits for it. If that one fails, the later ones are abandoned.
type Turn struct {
	mutex   sync.Mutex
	isTaken bool
	waiting []waiter
}

type waiter struct {
	index   int
	granted chan struct{}
}

// Take waits for the turn.
func (t *Turn) Take(job Job) {
	t.mutex.Lock()
	if !t.isTaken {
		t.isTaken = true
		t.mutex.Unlock()
		return
	}
	granted := make(chan struct{})
	t.waiting = append(t.waiting, waiter{job.Index, granted})
	slices.SortStableFunc(t.waiting, func(a, b waiter) int { return a.index - b.index })
	t.mutex.Unlock()
	<-granted
}

// Pass ends the turn.
func (t *Turn) Pass() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.isTaken = len(t.waiting) > 0; t.isTaken {
		close(t.waiting[0].granted)
		t.waiting = t.waiting[1:]
	}
}
