package inherit

import (
	"strings"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
)

// library is the classes of one catalog as one request sees them. Each is read
// once, and its entries are linked to the classes that they name.
type library struct {
	*Options
	catalog   *store.Catalog
	readAhead *readAhead // nil if there is nothing to gain

	mutex    sync.Mutex
	classes  map[string]*class
	lineages sync.Map // the entries that a node lists, to *lineage
}

// class is a name that some file lists.
type class struct {
	id    int // dense, for a walk's marks
	name  *value.Value
	entry *store.Entry // nil if there is no such class

	loading  sync.Once
	entity   *entity.Entity
	includes []include
	fault    *diag.Fault
}

// include is one entry of a classes section.
type include struct {
	listed   *class       // dots expanded, references unresolved
	template *value.Value // if the name has references
	fault    *diag.Fault  // counts only when a walk gets here
}

func (l *library) class(name string) *class {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	c := l.classes[name]
	if c == nil {
		c = &class{id: len(l.classes), name: value.Of(name)}
		if place, found := l.catalog.Find(name); found {
			c.entry = &l.catalog.Entries[place]
			l.readAhead.add(func() { l.load(c) })
		}
		l.classes[name] = c
	}
	return c
}

var notLoaded = diag.New(diag.Internal, diag.Pos{}, "reading a class failed unexpectedly")

func (l *library) load(c *class) {
	c.loading.Do(func() {
		c.fault = notLoaded // stays after a panic
		content, fault := c.entry.Read()
		if content != nil {
			l.readAhead.count(content.Pos.File)
			c.entity, c.includes = content, l.includes(content.Classes, c.entry)
		}
		c.fault = fault
	})
}

// includes links the entries that a class or node lists. Mappings have no lister.
func (l *library) includes(entries []*value.Value, lister *store.Entry) []include {
	includes := make([]include, len(entries))
	for i, entry := range entries {
		name := entry.Text()
		if name == "" || strings.ContainsAny(name, " /") {
			includes[i].fault = diag.New(diag.BadName, entry.Pos(),
				"invalid class name %q: it must not be empty or hold a space or /", diag.Clip(name))
			if strings.Contains(name, "/") {
				includes[i].fault.Note(diag.Pos{}, "in a class name, a dot stands for each /")
			}
			continue
		}
		if name[0] == '.' && lister != nil {
			name = l.absolute(name, lister)
		}
		includes[i].listed = l.class(name)
		if l.Resolve.Syntax.HasMarks(name) {
			includes[i].template, includes[i].fault = l.Resolve.Syntax.Compile(name, entry.Pos())
		}
	}
	return includes
}

// absolute expands the leading dots of a name.
func (l *library) absolute(name string, lister *store.Entry) string {
	expanded := expandDots(name, lister.Name)
	if _, found := l.catalog.Find(expanded); !found && lister.IsInit {
		inFolder := expandDots(name, lister.Name+".init")
		if _, found := l.catalog.Find(inFolder); found {
			return inFolder
		}
	}
	return expanded
}

func expandDots(name, lister string) string {
	rest := strings.TrimLeft(name, ".")
	parts := strings.Split(lister, ".")
	parts = parts[:max(len(parts)-(len(name)-len(rest)), 0)]
	if rest != "" {
		parts = append(parts, rest)
	}
	return strings.Join(parts, ".")
}
