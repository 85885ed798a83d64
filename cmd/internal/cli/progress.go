package cli

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// meter is the line on standard error that shows how far the work is.
type meter struct {
	done, total atomic.Int64
	starting    sync.Once

	mutex             sync.Mutex
	isShown, hasEnded bool
}

// progress is the one meter of the process, as there is one standard error.
var progress meter

// Progress starts the clock, and returns the function that counts finished nodes.
// If standard error is a terminal, work that lasts over a second shows there.
func (s *Session) Progress() func(done, total int) {
	const delay, pace = time.Second, 100 * time.Millisecond
	if !takesEscapes(os.Stderr) {
		return nil
	}
	progress.starting.Do(func() {
		start := time.Now()
		time.AfterFunc(delay, func() {
			for progress.draw(s.command.Root().Name(), time.Since(start)) {
				time.Sleep(pace)
			}
		})
	})
	return func(done, total int) {
		progress.total.Store(int64(total))
		progress.done.Store(int64(done))
	}
}

const eraseLine = "\r\x1b[K"

func (m *meter) draw(program string, elapsed time.Duration) (goesOn bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.hasEnded {
		return false
	}
	state := "reading the inventory"
	if total := m.total.Load(); total > 0 {
		state = fmt.Sprintf("%d of %d nodes", m.done.Load(), total)
	}
	fmt.Fprintf(os.Stderr, "%s%s: %s, %v", eraseLine, program, state, elapsed.Truncate(time.Second))
	m.isShown = true
	return true
}

func (m *meter) erase() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.isShown {
		fmt.Fprint(os.Stderr, eraseLine)
		m.isShown = false
	}
}

func (m *meter) end() {
	m.mutex.Lock()
	m.hasEnded = true
	m.mutex.Unlock()
	m.erase()
}
