package inherit

import (
	"strings"

	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
)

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
