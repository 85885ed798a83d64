package inherit

import (
	"runtime"
	"sync"
	"sync/atomic"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
)

// readAhead parses classes on other cores as soon as some file lists them, so
// that a walk, which must take them in order, seldom waits.
type readAhead struct {
	mutex   sync.Mutex
	jobs    []func()
	workers int
	bytes   atomic.Int64 // of the classes that have been read
}

// count notes a class that has been read. After many bytes, only a walk reads on, since it knows the limit.
func (r *readAhead) count(file *diag.File) {
	if r != nil {
		r.bytes.Add(int64(len(file.Text)))
	}
}

// add does nothing on a nil readAhead.
func (r *readAhead) add(job func()) {
	if r == nil {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.jobs = append(r.jobs, job)
	if r.workers < runtime.GOMAXPROCS(0) {
		r.workers++
		go r.work()
	}
}

func (r *readAhead) work() {
	// A panic must not end a host process. The walk that needs the class reports it.
	defer func() { _ = recover() }()
	for job := r.next(); job != nil; job = r.next() {
		job()
	}
}

// next takes the newest job, which is the furthest from where the walk is.
func (r *readAhead) next() (job func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.jobs) == 0 || r.bytes.Load() > limit.DefaultFileSize {
		r.jobs = nil
		r.workers--
		return nil
	}
	job, r.jobs = r.jobs[len(r.jobs)-1], r.jobs[:len(r.jobs)-1]
	return job
}
