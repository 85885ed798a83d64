package generate

// values writes the layers of one key, in flow style.
type values struct {
	generator
	plain   bool
	targets []key
}

// maxDepth is the depth of the innermost map, counted from 0.
const maxDepth = 2

var literals = []string{
	"0", "7", "-3", "010", "0x1f", "1.5", "2.0", "1.0e+20", "yes", "Off", "null", "alder", "birch", "'42'", "''",
	"'two words'", `"it's"`, "Tromsø", "12:30",
}

func (g generator) valuesFor(rank int) values {
	return values{g, keys[rank].plain, keys[:rank]}
}

// entry writes "key: value". A layer that may be the first of its key is complete: it has the
// members that references ask for.
func (v values) entry(name, mark string, kind kind, depth int, complete bool) string {
	if v.fault(1) {
		return mark + name + ": " + v.misfit(kind)
	}
	return mark + name + ": " + v.value(kind, depth, complete || mark == "~")
}

func (v values) misfit(kind kind) string {
	if kind == scalarKind {
		return v.oneOf("[odd]", "{odd: 1}")
	}
	return v.oneOf("null", "odd")
}

func (v values) value(kind kind, depth int, complete bool) string {
	if kind == scalarKind {
		return v.scalar()
	}
	if !v.plain && depth <= 1 && v.chance(15) {
		return quoted("${" + v.target(kind, kind == mapKind && !v.Extensions) + "}")
	}
	if kind == listKind {
		return flowList(repeat(v.random.IntN(3), v.item))
	}
	return flowMap(v.members(depth, complete))
}

func (v values) members(depth int, complete bool) []string {
	var entries []string
	add := func(name string, kind kind, required bool) {
		switch {
		case required:
			entries = append(entries, v.entry(name, "", kind, depth+1, true))
		case v.chance(45):
			entries = append(entries, v.entry(name, v.innerMark(), kind, depth+1, false))
		}
	}
	add("x", scalarKind, complete)
	add(v.oneOf("y", "z", "8"), scalarKind, false)
	add("l", listKind, false)
	if depth < maxDepth {
		add("m", mapKind, complete && depth == 0)
	}
	return v.shuffled(entries)
}

func (v values) innerMark() string {
	if v.plain {
		return ""
	}
	return v.mark()
}

func (v values) item() string {
	if v.chance(15) {
		return flowMap([]string{v.innerMark() + "id: " + v.scalar()})
	}
	return v.scalar()
}

func (v values) scalar() string {
	switch {
	case !v.plain && v.chance(3):
		return `'\${kept}'`
	case v.plain || v.chance(55):
		return v.oneOf(literals...)
	case v.chance(55):
		return quoted(v.reference())
	case v.chance(20):
		return quoted("all ${" + v.target(listKind+kind(v.random.IntN(2)), !v.Extensions) + "}")
	}
	return quoted(v.oneOf("", "a-", `\\`) + v.reference() + v.oneOf("/b", " "+v.reference()))
}

// reference writes a reference to a scalar.
func (v values) reference() string {
	switch {
	case v.fault(2):
		return v.oneOf("${absent}", "${t0:absent}")
	case v.Extensions && v.chance(15):
		return v.oneOf("${absent::8080}", "${t0:absent::${s0}}", "${pl:0::none}", "${role::other}")
	case v.chance(15):
		return "${port_of:${role}}"
	case v.chance(10):
		return v.oneOf("${_reclass_:name:short}", "${_reclass_:environment}")
	case v.chance(35):
		return "${" + v.target(mapKind, !v.Extensions && v.chance(85)) + v.oneOf(":x", ":m:x") + "}"
	}
	return "${" + v.target(scalarKind, false) + "}"
}

func (v values) target(kind kind, onlyPlain bool) string {
	var names []string
	for _, key := range v.targets {
		if key.kind == kind && (key.plain || !onlyPlain) {
			names = append(names, key.name)
		}
	}
	return v.oneOf(names...)
}
