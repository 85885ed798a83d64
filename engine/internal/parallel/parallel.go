// Package parallel spreads independent jobs over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Group runs functions on goroutines of their own. A panic in one of them is
// raised again by Wait, where the caller can recover from it; left alone it
// would end a host process.
type Group struct {
	running  sync.WaitGroup
	panicked atomic.Pointer[any]
}

// Go starts job.
func (g *Group) Go(job func()) {
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.panicked.Store(&cause)
			}
		}()
		job()
	})
}

// Wait returns when every job has ended.
func (g *Group) Wait() {
	g.running.Wait()
	if cause := g.panicked.Load(); cause != nil {
		panic(*cause)
	}
}

// Each calls job(0) to job(count-1), starting them in that order, and returns
// when all have ended.
func Each(count int, job func(index int)) {
	var next atomic.Int64
	spread(count, func() {
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			job(index)
		}
	})
}

// spread runs work on as many cores as count jobs can use.
func spread(count int, work func()) {
	var group Group
	defer group.Wait()
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		group.Go(work)
	}
	work()
}

// InBatches is Each for jobs that are too small to be handed out one by one.
func InBatches(count int, job func(index int)) {
	const size = 512
	Each((count+size-1)/size, func(batch int) {
		for index := batch * size; index < min((batch+1)*size, count); index++ {
			job(index)
		}
	})
}
