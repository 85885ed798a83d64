package main

import (
	"sync"
	"sync/atomic"

	"ferroclass/engine"
)

const (
	batchSize      = 32      // nodes that are started at once: waking a core for each would cost as much as rendering it
	mostBytesAhead = 8 << 20 // of replies that are ready but not yet asked for
)

// nodeReplies answers requests for the nodes of one snapshot. While a host asks
// for them in order, it renders the next ones as the host decodes this one.
type nodeReplies struct {
	inventory *engine.Inventory
	names     []string

	mutex sync.Mutex
	next  int             // the place that a host going in order asks for next
	ahead []func() []byte // the replies under way, for the places from next on
	bytes atomic.Int64    // of those that are ready
}

func newNodeReplies(inventory *engine.Inventory) *nodeReplies {
	return &nodeReplies{inventory: inventory, names: inventory.NodeNames()}
}

func (r *nodeReplies) reply(name string) []byte {
	if started := r.advance(name); started != nil {
		reply := started()
		r.bytes.Add(-int64(len(reply)))
		return reply
	}
	return nodeReply(r.inventory, name)
}

// advance returns the reply that is under way for a name, if any, and starts later ones.
func (r *nodeReplies) advance(name string) (started func() []byte) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.next == len(r.names) {
		r.next = 0
	}
	if len(r.names) == 0 || r.names[r.next] != name {
		return nil
	}
	r.next++
	if len(r.ahead) > 0 {
		started, r.ahead[0] = r.ahead[0], nil
		r.ahead = r.ahead[1:]
	}
	// The lead grows slowly, so that a host that wants only the first node pays little.
	if first := r.next + len(r.ahead); len(r.ahead) <= batchSize && first < len(r.names) {
		r.start(r.names[first:min(first+min(r.next, batchSize), len(r.names))])
	}
	return started
}

func (r *nodeReplies) start(names []string) {
	batch := make([]func() []byte, len(names))
	for i, name := range names {
		batch[i] = sync.OnceValue(func() []byte {
			reply := nodeReply(r.inventory, name)
			r.bytes.Add(int64(len(reply)))
			return reply
		})
	}
	r.ahead = append(r.ahead, batch...)
	go func() {
		for _, render := range batch {
			if r.bytes.Load() < mostBytesAhead {
				render()
			}
		}
	}()
}

func nodeReply(inventory *engine.Inventory, name string) []byte {
	return replyOf(func() (any, error) {
		node, err := inventory.Node(name)
		if err != nil {
			return nil, err
		}
		return node.Info(), nil
	})
}
