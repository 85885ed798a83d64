// Package schema finds every value that breaks a JSON Schema.
//
// The library decides whether a value fits, but stops at the first fault and
// does not say where that lies. So this package follows a schema down the data,
// and asks the library about each part.
package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/jsonread"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

const (
	draft7    = "http://json-schema.org/draft-07/schema#"
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
)

// Schema is a schema file and those that it refers to. It is safe for concurrent use.
type Schema struct {
	root      part
	draft     string
	documents map[string]*value.Value // by URL; complete after Load
	compiled  sync.Map                // a schema as JSON, to *jsonschema.Resolved
}

// Load reads a schema in JSON or YAML. It follows $ref to other files, but never to the network.
func Load(path string) (*Schema, *diag.Fault) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, invalid(path, err)
	}
	document, fault := read(path)
	if fault != nil {
		return nil, fault
	}
	s := &Schema{root: part{document, url.URL{Scheme: "file", Path: absolute}}, draft: draft2020}
	s.documents = map[string]*value.Value{s.root.address.String(): document}
	if named := document.Get("$schema"); named != nil {
		switch _, version, _ := strings.Cut(strings.TrimSuffix(named.Text(), "#"), "//json-schema.org/"); version {
		case "draft-04/schema", "draft-06/schema", "draft-07/schema": // what draft 4 has and 7 lacks is refused below
			s.draft = draft7
		case "draft/2020-12/schema", "schema":
		default:
			return nil, diag.New(diag.BadSchema, named.Pos(), "$schema must name draft 4, 6, 7 or 2020-12")
		}
	}
	if _, err := s.compile("$ref", value.Of(s.root.address.String())); err != nil {
		return nil, invalid(path, err)
	}
	return s, nil
}

func invalid(path string, err error) *diag.Fault {
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		keyword := misfit.Field[strings.LastIndex(misfit.Field, ".")+1:]
		err = fmt.Errorf("%s cannot be a JSON %s", cmp.Or(keyword, "a schema"), misfit.Value)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return diag.New(diag.BadSchema, diag.InFile(path), "invalid schema: %v", err)
}

func read(path string) (*value.Value, *diag.Fault) {
	file, fault := store.ReadFile(path, path, limit.DefaultFileSize)
	switch {
	case fault != nil:
		return nil, fault
	case strings.EqualFold(filepath.Ext(path), ".json"):
		return jsonread.Read(file)
	}
	document, fault := yamlread.Read(file, &yamlread.Options{Version: yamlread.Core})
	if fault == nil && document.Count() > len(file.Text)+limit.SchemaAliases {
		return nil, diag.New(diag.OverLimit, document.Pos(), "aliases add more than the limit of %d values to the schema", limit.SchemaAliases)
	}
	return document, fault
}

// load gives the library a file.
func (s *Schema) load(address *url.URL) (*jsonschema.Schema, error) {
	if address.Scheme != "file" {
		return nil, fmt.Errorf("$ref names %s, but only files are read", address.Redacted())
	}
	document := s.documents[address.String()]
	if document == nil {
		var fault *diag.Fault
		if document, fault = read(address.Path); fault != nil {
			return nil, fmt.Errorf("%s: %s", fault.Pos, fault.Message)
		}
		s.documents[address.String()] = document
	}
	if document.Kind() != value.Map && document.Kind() != value.Bool {
		return nil, fmt.Errorf("it must be a map, not %s", document.Kind())
	}
	loaded := new(jsonschema.Schema)
	err := json.Unmarshal(asJSON(document), loaded)
	loaded.Schema = s.draft
	return loaded, err
}

func asJSON(v *value.Value) []byte { return encode.Append(nil, v, encode.Format{Compact: true}) }

// compile returns the schema of one keyword, made once.
func (s *Schema) compile(keyword string, operand *value.Value) (*jsonschema.Resolved, error) {
	text := asJSON(value.Record(value.TextKeys(keyword), operand))
	if known, ok := s.compiled.Load(string(text)); ok {
		return known.(*jsonschema.Resolved), nil
	}
	schema := new(jsonschema.Schema)
	if err := json.Unmarshal(text, schema); err != nil {
		return nil, err
	}
	schema.Schema = s.draft
	resolved, err := schema.Resolve(&jsonschema.ResolveOptions{Loader: s.load})
	if err == nil {
		s.compiled.Store(string(text), resolved)
	}
	return resolved, err
}
