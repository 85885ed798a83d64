package parallel

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Job is one call by Until. The zero value stands for work that is never abandoned.
type Job struct {
	Index int
	end   *atomic.Int64
}

// IsAbandoned reports whether Until has given up at an earlier job, so that this one's result does not count.
func (j Job) IsAbandoned() bool { return j.end != nil && int64(j.Index) > j.end.Load() }

// Until is like Each, but gives up once more jobs have failed than are
// tolerated. It returns the index of the one too many, or count. On any number
// of cores that is the same, and all jobs before it have run.
func Until(count, tolerated int, run func(Job) (failed bool)) int {
	var next, end atomic.Int64
	var mutex sync.Mutex
	var failed []int
	end.Store(int64(count))
	spread(count, func() {
		for index := next.Add(1) - 1; index < end.Load(); index = next.Add(1) - 1 {
			if run(Job{int(index), &end}) {
				mutex.Lock()
				if failed = append(failed, int(index)); len(failed) > tolerated {
					slices.Sort(failed)
					end.Store(int64(failed[tolerated]))
				}
				mutex.Unlock()
			}
		}
	})
	return int(end.Load())
}
