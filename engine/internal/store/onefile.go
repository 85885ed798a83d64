package store

import (
	"path/filepath"
	"sync"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// OneFileName is the file that the storage type yaml_file reads from a folder.
const OneFileName = "inventory.yml"

// oneFile is the storage type yaml_file: a stream of named documents.
type oneFile struct {
	*Options
	path    string
	content watched[Snapshot]
}

// NewOneFile returns the store of a file, or of the OneFileName in a folder.
func NewOneFile(path string, options *Options) Store {
	if now, err := stat(path); err == nil && now.isFolder() {
		path = filepath.Join(path, OneFileName)
	}
	return &oneFile{Options: options, path: path}
}

func (o *oneFile) Scan() (Snapshot, *diag.Fault) {
	name := filepath.Base(o.path)
	if o.Revision != nil {
		file, fault := o.Revision.ReadFile(o.path, name, o.MaxFileSize)
		if fault != nil {
			return Snapshot{}, fault
		}
		return o.parseStream(file)
	}
	if _, err := stat(o.path); err != nil {
		name = o.path // say where it was sought
	}
	return o.content.read(o.path, name, o.MaxFileSize, o.parseStream)
}

func (o *oneFile) parseStream(file *diag.File) (Snapshot, *diag.Fault) {
	documents, fault := yamlread.ParseStream(file)
	if fault != nil {
		return Snapshot{}, fault
	}
	entries := map[Role][]Entry{}
	isFirst := true
	for _, node := range documents {
		sections, fault := node.Sections(o.Reader.Plain())
		if fault != nil {
			return Snapshot{}, fault
		}
		if len(sections) == 0 {
			continue
		}
		role, name, fault := o.identify(sections)
		switch {
		case name == nil && isFirst: // a header
		case fault != nil:
			return Snapshot{}, fault
		case name == nil:
			return Snapshot{}, diag.New(diag.BadSection, node.Pos(), "the document has no name")
		default:
			read := sync.OnceValues(func() (*entity.Entity, *diag.Fault) { return o.Reader.Document(node) })
			source := &document{"yaml_file://" + o.path + "#" + string(role) + ":" + name.Text(), name.Pos(), read}
			entries[role] = append(entries[role], Entry{Source: source, Name: name.Text(), Path: name.Text()})
		}
		isFirst = false
	}
	nodes, fault := newCatalog(Node, entries[Node])
	if fault != nil {
		return Snapshot{}, fault
	}
	classes, fault := always(newCatalog(Class, entries[Class]))
	return Snapshot{nodes, classes}, fault
}

// identify reads a document's type and name. The name is nil if it has none.
func (o *oneFile) identify(sections []yamlread.Section) (role Role, name *value.Value, fault *diag.Fault) {
	role = Class
	for _, section := range sections {
		key := section.Key.Text()
		if key != "name" && key != "type" {
			continue
		}
		field, unread := section.Value(o.Reader.Plain())
		switch {
		case unread != nil:
			return role, value.None, unread
		case key == "name":
			if name = field; name.Kind() != value.String || name.Text() == "" {
				fault = diag.New(diag.BadSection, name.Pos(), "name must be text that is not empty")
			}
		case field.Kind() != value.Null:
			if role = Role(field.Text()); role != Node && role != Class {
				fault = diag.New(diag.BadSection, field.Pos(), "type must be node or class, not %s", diag.Clip(field.String()))
			}
		}
	}
	return role, name, fault
}

// document is the Source of one document in the file.
type document struct {
	uri  string
	pos  diag.Pos
	read func() (*entity.Entity, *diag.Fault)
}

func (d *document) URI() string                         { return d.uri }
func (d *document) Pos() diag.Pos                       { return d.pos }
func (d *document) Read() (*entity.Entity, *diag.Fault) { return d.read() }
