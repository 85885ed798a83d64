// Package entity reads the sections of a class or node file.
package entity

import (
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// Entity is a class or node as its file has it. It depends on that file and the
// Reader alone, and never changes, so all nodes and requests share it.
type Entity struct {
	Pos                   diag.Pos       // where its document starts
	Classes, Applications []*value.Value // texts
	Parameters, Exports   *value.Value   // opened maps
	Environment           *Environment   // nil if it names none

	Repeats   []Repeat
	Ignored   []*value.Key // top-level keys that have no meaning, and hold no anchor
	Faults    []*diag.Fault
	IsPartial bool // a fault has cost it a section
}

// Repeat is a key that one map has twice.
type Repeat struct{ Earlier, Later *value.Key }

// Environment is an environment as results show it, and as _reclass_ does, where references count.
type Environment struct{ Plain, Template *value.Value }

// Reader reads entities by one set of settings.
type Reader struct {
	rules           *merge.Rules
	plain, compiled yamlread.Options
	identifierKeys  bool
}

// NewReader returns a reader. With identifierKeys, top-level parameters must be names that Ansible accepts.
func NewReader(plain yamlread.Options, syntax *expr.Syntax, rules *merge.Rules, identifierKeys bool) *Reader {
	compiled := plain
	compiled.Compile = syntax.Compile
	return &Reader{rules, plain, compiled, identifierKeys}
}

// Plain returns the options that read a value without references.
func (r *Reader) Plain() *yamlread.Options { return &r.plain }

// File reads a file of one document.
func (r *Reader) File(file *diag.File) (*Entity, *diag.Fault) {
	document, fault := yamlread.Parse(file)
	if fault != nil {
		return nil, fault
	}
	return r.Document(document)
}

// Document reads one document. With a fault, the entity is nil, or else holds what can be read despite it.
func (r *Reader) Document(document yamlread.Node) (*Entity, *diag.Fault) {
	entity := &Entity{Pos: document.Pos(), Parameters: value.EmptyMap, Exports: value.EmptyMap}
	own := *r
	own.plain.Repeated, own.compiled.Repeated = entity.noteRepeat, entity.noteRepeat
	sections, fault := document.Sections(&own.plain)
	if fault != nil {
		return nil, fault
	}
	seen := map[string]*value.Key{}
	for _, section := range sections {
		name := strings.ToLower(section.Key.Text())
		if first := seen[name]; first != nil {
			entity.fail(diag.New(diag.BadSection, section.Key.Pos(), "%q repeats the section %s", section.Key.Text(), name).
				Note(first.Pos(), "it is written as %q", first.Text()))
		} else if own.section(entity, name, section) {
			seen[name] = section.Key
		} else if !section.HasAnchor() {
			entity.Ignored = append(entity.Ignored, section.Key)
		}
	}
	if entity.Faults != nil {
		return entity, entity.Faults[0]
	}
	return entity, nil
}

// Sections lists the top-level keys that have a meaning.
var Sections = []string{"classes", "applications", "parameters", "exports", "environment"}

func (r *Reader) section(entity *Entity, name string, section yamlread.Section) (isKnown bool) {
	var fault *diag.Fault
	switch name {
	case "classes":
		entity.Classes, fault = r.names(name, section)
	case "applications":
		entity.Applications, fault = r.names(name, section)
	case "parameters":
		if entity.Parameters, fault = r.tree(entity, name, section); fault == nil && r.identifierKeys {
			fault = checkIdentifiers(entity.Parameters)
		}
	case "exports":
		entity.Exports, fault = r.tree(entity, name, section)
	case "environment":
		entity.Environment, fault = r.environment(section)
	default:
		return false
	}
	if fault != nil {
		entity.fail(r.inSection(fault, name))
	}
	return true
}

func (e *Entity) noteRepeat(earlier, later *value.Key) {
	e.Repeats = append(e.Repeats, Repeat{earlier, later})
}

func (e *Entity) fail(fault *diag.Fault) { e.Faults, e.IsPartial = append(e.Faults, fault), true }

// inSection completes a fault's key. As in a reference, the path of a parameter has no prefix.
func (r *Reader) inSection(fault *diag.Fault, section string) *diag.Fault {
	if fault.Key != "" && section != "parameters" {
		fault.Key = section + r.plain.Delimiter + fault.Key
	}
	return fault
}

func (r *Reader) names(name string, section yamlread.Section) ([]*value.Value, *diag.Fault) {
	list, fault := section.Value(&r.plain)
	if fault != nil {
		return nil, fault
	}
	entries := list.Items()
	switch kind := list.Kind(); {
	case kind == value.Map:
		entries = nil
		for _, key := range list.Keys().List() {
			entries = append(entries, key.Value())
		}
	case kind != value.List && kind != value.Null && (kind != value.String || list.Text() != ""):
		return nil, diag.New(diag.BadSection, list.Pos(), "%s must be a list, not %s", name, kind)
	}
	for _, entry := range entries {
		if entry.Kind() != value.String {
			return nil, diag.New(diag.BadSection, entry.Pos(), "an entry of %s must be text, not %s", name, entry.Kind())
		}
	}
	return entries, nil
}

// tree returns an empty map with a fault.
func (r *Reader) tree(entity *Entity, name string, section yamlread.Section) (*value.Value, *diag.Fault) {
	tree, fault := section.Value(&r.compiled)
	if fault != nil && fault.Kind == diag.BadSyntax {
		tree, fault = r.salvage(entity, name, section)
	}
	switch {
	case fault != nil:
		return value.EmptyMap, fault
	case tree.Kind() == value.Null:
		return value.EmptyMap, nil
	case tree.Kind() != value.Map:
		return value.EmptyMap, diag.New(diag.BadSection, tree.Pos(), "%s must be a map, not %s", name, tree.Kind())
	}
	return r.rules.Open(r.rules.Prepare(tree)), nil
}

func (r *Reader) environment(section yamlread.Section) (*Environment, *diag.Fault) {
	plain, fault := section.Value(&r.plain)
	if fault != nil || plain.Kind() == value.Null {
		return nil, fault
	}
	template, fault := section.Value(&r.compiled)
	return &Environment{plain, template}, fault
}

func checkIdentifiers(parameters *value.Value) *diag.Fault {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	for _, key := range parameters.Keys().List() {
		if key.Text() == "" || strings.TrimLeft(key.Text(), allowed) != "" {
			fault := diag.New(diag.BadName, key.Pos(),
				"the key %q is no Ansible variable name: only letters, digits and _ are allowed", diag.Clip(key.Text()))
			fault.Key = diag.Clip(key.Text())
			return fault.Note(diag.Pos{}, "parameter_key_style is ansible")
		}
	}
	return nil
}
