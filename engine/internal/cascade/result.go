package cascade

import (
	"cmp"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/discover"
	"ferroclass/engine/internal/redact"
	"ferroclass/engine/internal/value"
)

// The keys of the result and of its records.
var (
	resultKeys     = value.TextKeys("resolved_parameters", "sources", "packages", "templates", "provenance", "overrides", "conflicts")
	sourceKeys     = value.TextKeys("layer", "path", "id", "version", "sha256")
	releaseKeys    = value.TextKeys("id", "version")
	provenanceKeys = value.TextKeys("layer", "source", "line")
	overrideKeys   = value.TextKeys("path", "layer", "source", "from", "to", "reason")
	conflictKeys   = value.TextKeys("class", "kind", "path", "message", "places")
	placeKeys      = value.TextKeys("source", "line")
)

// How many values of the result one record is.
const provenanceValues, conflictValues = 4, 12

// Result merges the sources and returns the whole result. For an export it redacts the parameters too.
func (c *Cascade) Result(export bool) (*value.Value, []*diag.Fault) {
	if faults := c.compose(); faults != nil {
		return nil, faults
	}
	parameters := c.root.finish()
	c.spend(&c.recorded, parameters.Count(), parameters.Size(), c.lastPos())
	if fault := parameters.CheckWritten(); fault != nil && c.fault == nil {
		fault.Pos = c.lastPos()
		c.fault = fault
	}
	provenance := c.provenance(parameters)
	if c.fault != nil {
		return nil, []*diag.Fault{c.fault}
	}
	if export {
		parameters = c.policy.Top().Value(parameters)
	}
	return value.Record(resultKeys, parameters, c.sources(export),
		c.releases(func(s *discover.Source) []discover.Release { return s.Packages }),
		c.releases(func(s *discover.Source) []discover.Release { return s.Templates }),
		provenance, listOf(c.overrides), c.conflictRecords()), nil
}

// lastPos returns the last parameters that a source has, which is where a result passes a limit.
func (c *Cascade) lastPos() (pos diag.Pos) {
	for _, s := range c.found.Sources {
		pos = cmp.Or(s.Parameters.Pos(), pos)
	}
	return pos
}

func listOf(items []*value.Value) *value.Value { return value.NewList(items, diag.Pos{}) }

// textOrNull shows a text from outside the parameters, where a URL can hold a password too.
func textOrNull(text *value.Value) *value.Value {
	if text == nil {
		return value.None
	}
	return redact.Scope{}.Value(text)
}

func (c *Cascade) sources(export bool) *value.Value {
	digests := map[*discover.File]*value.Value{}
	records := make([]*value.Value, len(c.found.Sources))
	for i, s := range c.found.Sources {
		if digests[s.File] == nil {
			digests[s.File] = value.Of(s.SHA256)
			if export && c.holdsSecret(redact.Scope{}, s.Document) { // the digest would confirm a guess
				digests[s.File] = value.None
			}
		}
		records[i] = value.Record(sourceKeys,
			value.Of(s.Layer.String()), value.Of(s.Path), textOrNull(s.ID), textOrNull(s.Version), digests[s.File])
	}
	return listOf(records)
}

// holdsSecret searches a whole document, with the stages and bindings that are not merged.
func (c *Cascade) holdsSecret(scope redact.Scope, v *value.Value) bool {
	if !v.Kind().IsContainer() {
		return scope.Value(v) != v
	}
	for i, item := range v.Items() {
		inner := scope // outside the parameters, ids name packages and stages
		if v.Kind() == value.Map {
			key := v.Keys().List()[i].Text()
			if key == "parameters" && item.Kind() == value.Map {
				if c.policy.Top().Value(item) != item {
					return true
				}
				continue
			}
			inner = scope.At(key)
		}
		if c.holdsSecret(inner, item) {
			return true
		}
	}
	return false
}

func (c *Cascade) releases(of func(*discover.Source) []discover.Release) *value.Value {
	var records []*value.Value
	seen := map[string]bool{}
	for _, s := range c.found.Sources {
		for _, release := range of(s) {
			record := value.Record(releaseKeys, textOrNull(release.ID), textOrNull(release.Version))
			if identity, _ := record.Identity(); !seen[identity] {
				seen[identity], records = true, append(records, record)
			}
		}
	}
	return listOf(records)
}
