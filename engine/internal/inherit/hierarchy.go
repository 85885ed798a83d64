// Package inherit works out the chain of classes that a node is merged from.
package inherit

import (
	"slices"
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/parallel"
	"ferroclass/engine/internal/pattern"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
)

// Options are the settings that shape a chain.
type Options struct {
	Resolve            *resolve.Options
	Mappings           []*Mapping
	MapByPath          bool
	DefaultEnvironment *entity.Environment

	SkipMissing bool
	Skippable   []*pattern.Regexp // none means all
	WarnSkipped bool

	Automatic bool // add _reclass_
	NameParts bool // with path and parts in its name

	Pillar *value.Value // an opened map, merged after the mapped classes; may be nil
}

// Hierarchy is one request's view of an inventory: it reads each file at most
// once. It is safe for concurrent use.
type Hierarchy struct {
	*Options
	snapshot  store.Snapshot
	readAhead *readAhead
	nodes     []nodeFile

	mutex        sync.Mutex
	environments map[string]*library
	libraries    map[*store.Catalog]*library
	lacksClasses bool // those of some environment could not be listed
}

type nodeFile struct {
	reading sync.Once
	entity  *entity.Entity
	fault   *diag.Fault
}

// New returns the hierarchy of a snapshot. If cold, its files are yet to be parsed.
func New(snapshot store.Snapshot, options *Options, cold bool) *Hierarchy {
	h := &Hierarchy{
		Options: options, snapshot: snapshot, nodes: make([]nodeFile, len(snapshot.Nodes.Entries)),
		environments: map[string]*library{}, libraries: map[*store.Catalog]*library{},
	}
	if cold {
		h.readAhead = &readAhead{}
	}
	return h
}

// Nodes lists the nodes.
func (h *Hierarchy) Nodes() *store.Catalog { return h.snapshot.Nodes }

// Classes lists the classes of the default environment.
func (h *Hierarchy) Classes() (*store.Catalog, *diag.Fault) {
	return h.snapshot.Classes(h.DefaultEnvironment.Plain.String())
}

// Node returns the file of the node at a place.
func (h *Hierarchy) Node(place int) (*entity.Entity, *diag.Fault) {
	file := &h.nodes[place]
	file.reading.Do(func() { file.entity, file.fault = h.snapshot.Nodes.Entries[place].Read() })
	return file.entity, file.fault
}

func (h *Hierarchy) library(environment *entity.Environment) (*library, *diag.Fault) {
	return h.libraryNamed(environment.Plain.String())
}

func (h *Hierarchy) libraryNamed(name string) (*library, *diag.Fault) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if known := h.environments[name]; known != nil {
		return known, nil
	}
	catalog, fault := h.snapshot.Classes(name)
	if fault != nil {
		h.lacksClasses = true
		return nil, fault
	}
	if h.libraries[catalog] == nil {
		h.libraries[catalog] = &library{Options: h.Options, catalog: catalog, readAhead: h.readAhead, classes: map[string]*class{}}
	}
	h.environments[name] = h.libraries[catalog]
	return h.libraries[catalog], nil
}

// Matches reports whether other would read just what h has, given that h has read every node.
func (h *Hierarchy) Matches(other *Hierarchy) bool {
	if h.snapshot.Nodes != other.snapshot.Nodes {
		return false
	}
	differs := make([]bool, len(h.nodes))
	parallel.Each(len(h.nodes), func(place int) {
		before, faultBefore := h.Node(place)
		now, fault := other.Node(place)
		differs[place] = now != before || fault != faultBefore
	})
	if slices.Contains(differs, true) {
		return false
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	compared := map[*library]bool{}
	for name, l := range h.environments {
		theirs, fault := other.libraryNamed(name)
		if fault != nil || theirs.catalog != l.catalog || !compared[l] && !l.matches(theirs) {
			return false
		}
		compared[l] = true
	}
	return !h.lacksClasses
}

func (h *Hierarchy) mappedClasses(node *store.Entry) (names []string, fault *diag.Fault) {
	subject := node.Name
	if h.MapByPath {
		subject = node.Path
	}
	for _, mapping := range h.Mappings {
		if names, fault = mapping.appendClasses(names, subject); fault != nil {
			fault.Pos = node.Pos()
			return nil, fault
		}
	}
	return names, nil
}

var (
	automaticKeys = value.TextKeys("name", "environment")
	nameKeys      = value.TextKeys("full", "short")
	namePartsKeys = value.TextKeys("full", "parts", "path", "short")

	automaticLayer = value.Record(value.TextKeys("_reclass_"), resolve.Automatic)
)

// automatic returns the value of _reclass_.
func (o *Options) automatic(node *store.Entry, environment *entity.Environment) *value.Value {
	var name *value.Value
	if o.NameParts {
		short := node.Name[len(node.Folders):]
		path := node.Folders + short
		name = value.Record(namePartsKeys,
			value.Of(node.Name), value.ListOf(strings.Split(path, "/")), value.Of(path), value.Of(short))
	} else {
		short, _, _ := strings.Cut(node.Name, ".")
		name = value.Record(nameKeys, value.Of(node.Name), value.Of(short))
	}
	return value.Record(automaticKeys, name, environment.Template)
}
