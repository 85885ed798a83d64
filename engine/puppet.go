package engine

import (
	"strings"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/value"
)

// PuppetENC returns the node as Puppet's external node classifier prints it:
// its applications as classes, its parameters, and its environment if one was named.
func (n *Node) PuppetENC() (*Data, error) {
	var classes []string
	for _, application := range n.rendered.Applications.Items() {
		class := strings.ReplaceAll(application.Text(), ".", "::")
		if !isPuppetClass(class) {
			fault := diag.New(diag.BadName, application.Pos(), "application %q cannot name a Puppet class", diag.Clip(application.Text()))
			fault.Nodes = []string{n.Name()}
			return nil, asError(fault.Note(diag.Pos{}, "each part must start with a lower-case letter, and hold only letters, digits and _"))
		}
		classes = append(classes, class)
	}
	var enc value.MapBuilder
	enc.Set("classes", value.ListOf(classes))
	enc.Set("parameters", datesAsText(n.rendered.Parameters))
	if n.rendered.NamesEnvironment { // Puppet insists that it exists, and reclass's default seldom does
		enc.Set("environment", value.Of(n.Environment()))
	}
	return n.data(enc.Map(diag.Pos{})), nil
}

func isPuppetClass(name string) bool {
	for part := range strings.SplitSeq(strings.TrimPrefix(name, "::"), "::") {
		const others = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
		if part == "" || part[0] < 'a' || part[0] > 'z' || strings.TrimLeft(part, others) != "" {
			return false
		}
	}
	return true
}

// datesAsText is for Puppet's YAML reader, which refuses a date.
func datesAsText(v *value.Value) *value.Value {
	scalar := func(v *value.Value) *value.Value {
		if v.Kind() == value.Date {
			return value.Of(v.Text())
		}
		return v
	}
	return v.Rewritten(value.BeyondJSON, func(key *value.Key) *value.Key { return scalar(key.Value()).Key() }, scalar)
}
