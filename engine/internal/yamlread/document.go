// Package yamlread turns YAML into values. yaml.v3 parses the syntax; the types
// of scalars, tags, aliases and merge keys follow PyYAML, which reclass uses.
package yamlread

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"

	"gopkg.in/yaml.v3"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/value"
)

// Options say how a node of a document becomes a value.
type Options struct {
	Version Version
	// Marks are the leading characters that make a key marked.
	Marks string
	// Compile, if set, makes the value of each text that is not a key.
	Compile func(text string, pos diag.Pos) (*value.Value, *diag.Fault)
	// Delimiter joins the keys of a path in a message. The default is a colon.
	Delimiter string
	// Repeated, if set, is told of each key that one map has written before.
	Repeated func(earlier, later *value.Key)
}

// Node is a part of a document that is parsed but not yet read, so a fault in
// it does not count until its Value is asked for.
type Node struct {
	file *diag.File
	node *yaml.Node
}

// Section is one member of a document's top-level map.
type Section struct {
	Key *value.Key
	Node
}

// NewFile returns a source file without the byte order mark that some editors write.
func NewFile(name string, text []byte) *diag.File {
	file := &diag.File{Name: name, Text: bytes.TrimPrefix(text, []byte(byteOrderMark)), Saved: text}
	if !bytes.Contains(text, []byte("\n")) { // its lines may end in carriage returns
		file.Text = bytes.ReplaceAll(file.Text, []byte("\r"), []byte("\n"))
	}
	return file
}

// Parse returns the one document of a file. An empty file gives a null.
func Parse(file *diag.File) (Node, *diag.Fault) {
	documents, fault := ParseStream(file)
	switch {
	case fault != nil:
		return Node{}, fault
	case len(documents) > 1:
		return Node{}, diag.New(diag.BadYAML, documents[1].Pos(), "a second YAML document starts here; a file may hold only one")
	case len(documents) == 0:
		return Node{file, &yaml.Node{Kind: yaml.ScalarNode}}, nil
	}
	return documents[0], nil
}

// Read returns the one document of a file as a value.
func Read(file *diag.File, options *Options) (*value.Value, *diag.Fault) {
	document, fault := Parse(file)
	if fault != nil {
		return nil, fault
	}
	return document.Value(options)
}

// ReadInline returns YAML that stands inside another value. All of it gets that value's place.
func ReadInline(text string, pos diag.Pos, options *Options) (*value.Value, *diag.Fault) {
	document, fault := Parse(&diag.File{Text: []byte(text)})
	if fault != nil {
		return nil, fault
	}
	r := document.reading(options)
	r.inlineAt = &pos
	return r.value(document.node, 1)
}

// yaml.v3 needs some 35 bytes for each byte that it parses, so large files take turns.
const largeFile = 1 << 20

var (
	largeFileTurn sync.Mutex
	uncollected   int // the bytes of large files since the last collection
)

// collectBefore frees the trees of earlier large files. At its own pace Go would let them double the heap.
func collectBefore(size int) {
	if uncollected += size; uncollected > limit.DefaultFileSize && uncollected > size {
		runtime.GC()
		uncollected = size
	}
}

// ParseStream returns all documents of a file.
func ParseStream(file *diag.File) ([]Node, *diag.Fault) {
	if fault := cmp.Or(CheckEncoding(file), checkMarks(file)); fault != nil {
		return nil, fault
	}
	if len(file.Text) > largeFile {
		largeFileTurn.Lock()
		defer largeFileTurn.Unlock()
		collectBefore(len(file.Text))
	}
	roots, err := parseRoots(file.Text)
	if err != nil {
		return nil, syntaxFault(file, err)
	}
	if fault := conform(file, roots); fault != nil {
		return nil, fault
	}
	documents := make([]Node, len(roots))
	for i, root := range roots {
		documents[i] = Node{file, root}
	}
	return documents, nil
}

func parseRoots(text []byte) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(hideMarks(text)))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, err
		}
		roots = append(roots, document.Content[0])
	}
}

// Pos returns where the node starts.
func (n Node) Pos() diag.Pos { return n.reading(nil).pos(n.node) }

// HasAnchor reports whether an alias can stand for the node, or for a part of it.
func (n Node) HasAnchor() bool {
	return n.node.Anchor != "" || slices.ContainsFunc(n.node.Content, func(part *yaml.Node) bool { return Node{n.file, part}.HasAnchor() })
}

// Value reads the node and all below it.
func (n Node) Value(options *Options) (*value.Value, *diag.Fault) {
	r := n.reading(options)
	result, fault := r.value(n.node, 1)
	if fault != nil {
		fault.Key = r.faultPath()
	}
	return result, fault
}

// Sections returns the members of a document that is a map or null, with merge
// keys and repeated keys applied.
func (n Node) Sections(options *Options) ([]Section, *diag.Fault) {
	r := n.reading(options)
	if n.node.Kind != yaml.MappingNode || explicitTag(n.node) != "" && n.node.Tag != "!!map" {
		top, fault := n.Value(&Options{Version: options.Version})
		if fault != nil || top.Kind() == value.Null {
			return nil, fault
		}
		return nil, diag.New(diag.BadSection, n.Pos(), "the top level must be a map, not %s", top.Kind())
	}
	pairs, fault := r.pairs(n.node, 1)
	if fault != nil {
		return nil, fault
	}
	keys := value.NewKeys(len(pairs) / 2)
	sections := make([]Section, 0, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		key, fault := r.key(pairs[i])
		if fault != nil {
			return nil, fault
		}
		section := Section{key, Node{n.file, pairs[i+1]}}
		if place, added := keys.Add(key); added {
			sections = append(sections, section)
		} else {
			sections[place] = section
		}
	}
	if 2*len(sections) < len(pairs) {
		r.reportRepeats(n.node)
	}
	return sections, nil
}

func (n Node) reading(options *Options) *reading { return &reading{file: n.file, Options: options} }
