package generate

// A key is a top-level parameter. Its layers refer only to keys before it, so there is no cycle.
type key struct {
	name string
	kind kind
	// A plain key comes first, and holds no reference, escape or inner mark. Python reclass can
	// merge over a reference to it, or print it in text, without the faults that it has with other maps.
	plain bool
}

type kind int

const (
	scalarKind kind = iota
	listKind
	mapKind
)

var keys = []key{
	{"s0", scalarKind, true}, {"pl", listKind, true}, {"t0", mapKind, true}, {"t1", mapKind, true},
	{"s1", scalarKind, false}, {"s2", scalarKind, false}, {"l0", listKind, false}, {"m0", mapKind, false},
	{"s3", scalarKind, false}, {"l1", listKind, false}, {"m1", mapKind, false}, {"m2", mapKind, false},
}

// baseParameters sets everything that a reference may ask for.
func (g generator) baseParameters() []string {
	entries := append(g.facts(), "port_of: {web: 80, db: 5432, cache: 6379}")
	var first []string
	for rank, key := range keys {
		entry := key.name + ": " + g.valuesFor(rank).value(key.kind, 0, true)
		if key.plain && !g.Extensions {
			first = append(first, entry)
		} else {
			entries = append(entries, entry)
		}
	}
	return append(g.shuffled(first), g.shuffled(entries)...)
}

func (g generator) parameters() []string {
	var entries []string
	for _, rank := range g.random.Perm(len(keys))[:2+g.random.IntN(4)] {
		key, values := keys[rank], g.valuesFor(rank)
		entries = append(entries, values.entry(key.name, g.mark(), key.kind, 0, false))
		// With a query, reclass merges a class for several nodes, and two layers in one map leak between them.
		if (!g.Queries || g.Extensions) && g.chance(4) {
			entries = append(entries, values.entry(key.name, "~", key.kind, 0, false))
		}
	}
	entries = append(entries, g.facts()[:g.random.IntN(3)]...)
	if g.chance(15) {
		entries = append(entries, "~copy: "+quoted("${"+keys[g.random.IntN(len(keys))].name+"}"))
	}
	if g.Queries {
		entries = append(entries, g.queries()...)
	}
	return g.shuffled(entries)
}

// facts are scalars that never fail: exports, queries and inner references use them.
func (g generator) facts() []string {
	return g.shuffled([]string{
		"role: " + g.oneOf("web", "db", "cache"),
		"rack: " + g.oneOf("1", "2", "2.0", "true"),
	})
}

func (g generator) mark() string {
	switch {
	case g.chance(20):
		return "~"
	case g.chance(4):
		return "="
	}
	return ""
}
