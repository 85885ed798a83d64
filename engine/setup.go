package engine

import (
	"strings"
	"sync/atomic"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/entity"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/inherit"
	"ferroclass/engine/internal/merge"
	"ferroclass/engine/internal/pattern"
	"ferroclass/engine/internal/query"
	"ferroclass/engine/internal/render"
	"ferroclass/engine/internal/resolve"
	"ferroclass/engine/internal/store"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// setup is one set of settings in the terms of each stage, with all that
// requests under those settings can share.
type setup struct {
	settings Settings
	store    store.Store
	storing  *store.Options
	inherit  *inherit.Options
	query    query.Options
	memory   render.Memory
	isWarm   atomic.Bool // a request has read files already
}

// newSetup takes settings that are checked and anchored. A revision, if there is one, stands in for the disk.
func newSetup(s Settings, revision *store.Revision) (*setup, *diag.Fault) {
	resolving := s.resolveOptions()
	inheriting, fault := s.inheritOptions(resolving)
	if fault != nil {
		return nil, fault
	}
	identifierKeys := strings.EqualFold(s.ParameterKeyStyle, "ansible")
	storing := &store.Options{
		Reader:           entity.NewReader(*resolving.YAML, resolving.Syntax, resolving.Rules, identifierKeys),
		ComposeNodeNames: s.ComposeNodeName,
		MaxFileSize:      s.MaxFileSize,
		Revision:         revision,
	}
	source, fault := s.locationIn(s.InventoryBaseURI).Store(storing)
	if fault != nil {
		return nil, fault
	}
	querying := query.Options{SkipFailedNodes: s.InventoryIgnoreFailedNode, AlwaysLenient: s.InventoryIgnoreFailedRender}
	return &setup{settings: s, store: source, storing: storing, inherit: inheriting, query: querying}, nil
}

func (s *Settings) resolveOptions() *resolve.Options {
	reading := &yamlread.Options{Marks: s.DictKeyOverridePrefix + s.DictKeyConstantPrefix, Delimiter: s.Delimiter}
	if s.YAMLVersion == "1.2" {
		reading.Version = yamlread.Core
	}
	return &resolve.Options{
		YAML:        reading,
		GroupErrors: s.GroupErrors,
		MaxFileSize: s.MaxFileSize,
		Syntax: &expr.Syntax{
			ReferenceOpen: s.ReferenceSentinels[0], ReferenceClose: s.ReferenceSentinels[1],
			QueryOpen: s.ExportSentinels[0], QueryClose: s.ExportSentinels[1],
			Escape: s.EscapeCharacter, Delimiter: s.Delimiter,
		},
		Rules: &merge.Rules{
			OverrideMark:    []rune(s.DictKeyOverridePrefix)[0],
			ConstantMark:    []rune(s.DictKeyConstantPrefix)[0],
			StrictConstants: s.StrictConstantParameters,
			ForgiveMissing:  s.IgnoreOverwrittenMissingReferences,
			NullOverrides:   s.AllowNoneOverride,
			ScalarOverMap:   s.AllowScalarOverDict.forMerge(),
			ScalarOverList:  s.AllowScalarOverList.forMerge(),
			MapOverScalar:   s.AllowDictOverScalar.forMerge(),
			ListOverScalar:  s.AllowListOverScalar.forMerge(),
			ListKeys:        s.MergeListsBy,
			Knockout:        s.KnockoutPrefix,
			NullDeletes:     s.NullDeletes,
		},
	}
}

func (p Permission) forMerge() merge.Permission {
	switch p {
	case Allowed:
		return merge.Allowed
	case Refused:
		return merge.Refused
	}
	return merge.Unset
}

func (s *Settings) inheritOptions(resolving *resolve.Options) (*inherit.Options, *diag.Fault) {
	options := &inherit.Options{
		Resolve:            resolving,
		MapByPath:          s.ClassMappingsMatchPath,
		DefaultEnvironment: environmentNamed(s.DefaultEnvironment),
		SkipMissing:        s.IgnoreClassNotFound,
		WarnSkipped:        s.IgnoreClassNotFoundWarning,
		Automatic:          s.AutomaticParameters,
		NameParts:          s.NodeNameParts,
	}
	for _, source := range s.ClassMappings {
		mapping, fault := inherit.ParseMapping(source)
		if fault != nil {
			return nil, fault
		}
		options.Mappings = append(options.Mappings, mapping)
	}
	for _, source := range s.IgnoreClassNotFoundRegexp {
		skippable, err := pattern.CompileRegexp(source)
		if err != nil {
			return nil, diag.New(diag.BadSettings, diag.Pos{}, "invalid ignore_class_notfound_regexp: %v", err)
		}
		options.Skippable = append(options.Skippable, skippable)
	}
	return options, nil
}

// overrideNamed returns nil for an empty name, which leaves a node in its own environment.
func overrideNamed(name string) *entity.Environment {
	if name == "" {
		return nil
	}
	return environmentNamed(name)
}

// environmentNamed takes the name as plain text, since it may come from a Salt minion.
func environmentNamed(name string) *entity.Environment {
	text := value.Of(name)
	return &entity.Environment{Plain: text, Template: text}
}
