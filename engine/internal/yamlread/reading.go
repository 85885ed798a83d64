package yamlread

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/value"
)

// reading is the state of turning one tree of yaml.v3 into a value.
type reading struct {
	*Options
	file     *diag.File
	inlineAt *diag.Pos

	anchored    map[*yaml.Node]*value.Value // nil while the anchor is being read
	failed      map[*yaml.Node]*diag.Fault  // the anchors that cannot be read
	mergedPairs int
	unwound     []string // the keys above a fault, innermost first
}

func (r *reading) pos(node *yaml.Node) diag.Pos {
	if r.inlineAt != nil {
		return *r.inlineAt
	}
	return diag.Pos{File: r.file, Line: int32(node.Line), Column: int32(node.Column)}
}

func (r *reading) fault(node *yaml.Node, format string, args ...any) *diag.Fault {
	return diag.New(diag.BadYAML, r.pos(node), format, args...)
}

func (r *reading) faultPath() string {
	slices.Reverse(r.unwound)
	return diag.Clip(strings.Join(r.unwound, cmp.Or(r.Delimiter, ":")))
}

// value reads a node. An alias shares its anchor's value, which is as good as a copy.
func (r *reading) value(node *yaml.Node, depth int) (*value.Value, *diag.Fault) {
	target := resolveAlias(node)
	if target.Anchor == "" {
		return r.content(target, depth)
	}
	if fault := r.failed[target]; fault != nil {
		return nil, fault
	}
	if known, seen := r.anchored[target]; known != nil {
		return known, nil
	} else if seen {
		return nil, r.insideAnchor(node)
	}
	if r.anchored == nil {
		r.anchored, r.failed = map[*yaml.Node]*value.Value{}, map[*yaml.Node]*diag.Fault{}
	}
	r.anchored[target] = nil
	result, fault := r.content(target, depth)
	r.anchored[target] = result
	if fault != nil {
		delete(r.anchored, target)
		r.failed[target] = fault
	}
	return result, fault
}

func resolveAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (r *reading) insideAnchor(alias *yaml.Node) *diag.Fault {
	return r.fault(alias, "the alias *%s is inside its own anchor", r.file.Quote(resolveAlias(alias).Anchor))
}

func (r *reading) content(node *yaml.Node, depth int) (result *value.Value, fault *diag.Fault) {
	if node.Kind == yaml.ScalarNode {
		return r.scalar(node)
	}
	if depth > limit.Nesting {
		return nil, value.TooDeep(r.pos(node))
	}
	switch tag, isMap := explicitTag(node), node.Kind == yaml.MappingNode; {
	case isMap && (tag == "" || tag == "!!map"):
		result, fault = r.mapping(node, depth)
	case isMap && tag == "!!set":
		result, fault = r.set(node, depth)
	case !isMap && (tag == "" || tag == "!!seq"):
		result, fault = r.list(node, depth)
	case !isMap && (tag == "!!omap" || tag == "!!pairs"):
		result, fault = r.pairList(node, depth)
	default:
		fault = r.badTag(node)
	}
	if fault != nil {
		return nil, fault
	}
	return result, result.CheckLimits()
}

const quotedOrBlock = yaml.DoubleQuotedStyle | yaml.SingleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle

func (r *reading) typeScalar(node *yaml.Node) (kind value.Kind, text string, fault *diag.Fault) {
	if tag := explicitTag(node); tag != "" {
		var fits bool
		if kind, text, fits = r.Version.typeTagged(tag, node.Value); !fits {
			return kind, text, r.badTag(node)
		}
	} else if node.Style&quotedOrBlock != 0 {
		return value.String, node.Value, nil
	} else if fault = r.checkIndentation(node); fault == nil {
		kind, text = r.Version.typePlain(node.Value)
	}
	if kind == value.Int && text == "" {
		fault = value.TooManyDigits(r.pos(node))
	}
	return kind, text, fault
}

// checkIndentation refuses a line that is indented with a space from outside
// ASCII, as text copied from a web page is. YAML would take it as part of a key.
func (r *reading) checkIndentation(node *yaml.Node) *diag.Fault {
	if node.Value == "" || node.Value[0] < utf8.RuneSelf {
		return nil
	}
	first, _ := utf8.DecodeRuneInString(node.Value)
	if !unicode.Is(unicode.Zs, first) {
		return nil
	}
	if line := r.file.Line(int32(node.Line)); len(line)-len(strings.TrimLeft(line, " ")) != node.Column-1 {
		return nil
	}
	return r.fault(node, "%s", oddIndentation(first))
}

func (r *reading) scalar(node *yaml.Node) (*value.Value, *diag.Fault) {
	kind, text, fault := r.typeScalar(node)
	switch {
	case fault != nil:
		return nil, fault
	case kind != value.String:
		return value.NewScalar(kind, text, node.Value, r.pos(node)), nil
	case r.Compile != nil:
		return r.Compile(text, r.pos(node))
	}
	return value.NewString(text, r.pos(node)), nil
}

func (r *reading) key(node *yaml.Node) (*value.Key, *diag.Fault) {
	target := resolveAlias(node)
	if target.Kind != yaml.ScalarNode {
		return nil, r.fault(node, "a map or list cannot be a key").
			Note(diag.Pos{}, "if this is text that starts with a brace or bracket, put it in quotes")
	}
	kind, text, fault := r.typeScalar(target)
	if fault != nil {
		return nil, fault
	}
	first, _ := utf8.DecodeRuneInString(text)
	return value.NewKey(kind, text, strings.ContainsRune(r.Marks, first), r.pos(node)), nil
}

func (r *reading) list(node *yaml.Node, depth int) (*value.Value, *diag.Fault) {
	items := make([]*value.Value, len(node.Content))
	for i, child := range node.Content {
		var fault *diag.Fault
		if items[i], fault = r.value(child, depth+1); fault != nil {
			r.unwound = append(r.unwound, strconv.Itoa(i))
			return nil, fault
		}
	}
	return value.NewList(items, r.pos(node)), nil
}

func (r *reading) mapping(node *yaml.Node, depth int) (*value.Value, *diag.Fault) {
	pairs, fault := r.pairs(node, depth)
	if fault != nil {
		return nil, fault
	}
	members := value.NewMapBuilder(len(pairs) / 2)
	var last []int
	for i := 0; i < len(pairs); i += 2 {
		key, fault := r.key(pairs[i])
		if fault != nil {
			return nil, fault
		}
		item, fault := r.value(pairs[i+1], depth+1)
		if fault != nil && last == nil {
			last = r.lastPlaces(pairs)
		}
		if fault != nil && (fault.Kind != diag.BadSyntax || last[i] == i) {
			r.unwound = append(r.unwound, key.Text())
			return nil, fault
		}
		r.unwound = nil
		members.Put(key, item)
	}
	result := members.Map(r.pos(node))
	if 2*len(result.Items()) < len(pairs) {
		r.reportRepeats(node)
	}
	return result, nil
}

// reportRepeats looks at a map's own keys only: to write over a merged one is the point of <<.
func (r *reading) reportRepeats(node *yaml.Node) {
	keys := value.NewKeys(len(node.Content) / 2)
	for i := 0; i < len(node.Content) && r.Repeated != nil; i += 2 {
		if key, fault := r.key(node.Content[i]); fault == nil && !isMergeKey(node.Content[i]) {
			if place, isNew := keys.Add(key); !isNew {
				r.Repeated(keys.List()[place], key)
			}
		}
	}
}

// lastPlaces returns, for each pair, the place of the last one with its key. The value of
// an earlier one is no part of the file's data, so an invalid reference in it is no fault.
func (r *reading) lastPlaces(pairs []*yaml.Node) []int {
	last, keys, places := make([]int, len(pairs)), value.NewKeys(0), []int(nil)
	for i := len(pairs) - 2; i >= 0; i -= 2 {
		last[i] = i
		if key, fault := r.key(pairs[i]); fault == nil {
			if place, isNew := keys.Add(key); isNew {
				places = append(places, i)
			} else {
				last[i] = places[place]
			}
		}
	}
	return last
}
