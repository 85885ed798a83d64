package engine

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/limit"
	"ferroclass/engine/internal/location"
)

// Settings say where an inventory is and how it is read. Start from
// [DefaultSettings]. Each tag is the name in reclass-config.yml, under which
// docs/settings.md describes the field.
type Settings struct {
	StorageType      string `setting:"storage_type"`
	InventoryBaseURI string `setting:"inventory_base_uri"`
	NodesURI         string `setting:"nodes_uri"`
	ClassesURI       string `setting:"classes_uri"`
	MaxFileSize      int64  `setting:"max_file_size"`
	YAMLVersion      string `setting:"yaml_version"`

	// The storage types yaml_git and mixed take maps for nodes_uri and classes_uri. Give those to [Settings.Set].
	nodesMap, classesMap *location.Map
	// Environ, unless it is nil, takes the place of [os.Environ] for git and for the paths in those maps.
	Environ []string

	ComposeNodeName        bool     `setting:"compose_node_name"`
	ClassMappings          []string `setting:"class_mappings"`
	ClassMappingsMatchPath bool     `setting:"class_mappings_match_path"`
	DefaultEnvironment     string   `setting:"default_environment"`
	AutomaticParameters    bool     `setting:"automatic_parameters"`
	NodeNameParts          bool     `setting:"node_name_parts"`
	ParameterKeyStyle      string   `setting:"parameter_key_style"`

	IgnoreClassNotFound                bool     `setting:"ignore_class_notfound"`
	IgnoreClassNotFoundRegexp          []string `setting:"ignore_class_notfound_regexp"`
	IgnoreClassNotFoundWarning         bool     `setting:"ignore_class_notfound_warning"`
	IgnoreOverwrittenMissingReferences bool     `setting:"ignore_overwritten_missing_references"`
	InventoryIgnoreFailedNode          bool     `setting:"inventory_ignore_failed_node"`
	InventoryIgnoreFailedRender        bool     `setting:"inventory_ignore_failed_render"`
	GroupErrors                        bool     `setting:"group_errors"`

	StrictConstantParameters bool       `setting:"strict_constant_parameters"`
	AllowNoneOverride        bool       `setting:"allow_none_override"`
	AllowScalarOverDict      Permission `setting:"allow_scalar_over_dict"`
	AllowScalarOverList      Permission `setting:"allow_scalar_over_list"`
	AllowDictOverScalar      Permission `setting:"allow_dict_over_scalar"`
	AllowListOverScalar      Permission `setting:"allow_list_over_scalar"`

	MergeListsBy   []string `setting:"merge_lists_by"`
	KnockoutPrefix string   `setting:"knockout_prefix"`
	NullDeletes    bool     `setting:"null_deletes"`

	Delimiter             string    `setting:"delimiter"`
	EscapeCharacter       string    `setting:"escape_character"`
	ReferenceSentinels    [2]string `setting:"reference_sentinels"`
	ExportSentinels       [2]string `setting:"export_sentinels"`
	DictKeyOverridePrefix string    `setting:"dict_key_override_prefix"`
	DictKeyConstantPrefix string    `setting:"dict_key_constant_prefix"`

	CheckIgnore []string `setting:"check_ignore"`

	Output              string `setting:"output"`
	PrettyPrint         bool   `setting:"pretty_print"`
	OutputSorted        bool   `setting:"output_sorted"`
	NoRefs              bool   `setting:"no_refs"`
	ApplicationsPostfix string `setting:"applications_postfix"`

	AllowAdapterEnvOverride      bool `setting:"allow_adapter_env_override"`
	PropagatePillarDataToReclass bool `setting:"propagate_pillar_data_to_reclass"`
}

// Permission is a setting that may be true, false or unset.
type Permission uint8

// The states of a Permission.
const (
	Unset Permission = iota
	Allowed
	Refused
)

// DefaultSettings returns the settings of an inventory in /etc/reclass without a settings file.
func DefaultSettings() Settings {
	return Settings{
		StorageType:      string(location.Folders),
		InventoryBaseURI: "/etc/reclass",
		NodesURI:         "nodes",
		ClassesURI:       "classes",
		MaxFileSize:      limit.DefaultFileSize,
		YAMLVersion:      "1.1",

		DefaultEnvironment:  "base",
		AutomaticParameters: true,
		ParameterKeyStyle:   "none",

		IgnoreClassNotFoundWarning:         true,
		IgnoreOverwrittenMissingReferences: true,
		StrictConstantParameters:           true,

		Delimiter:             ":",
		EscapeCharacter:       `\`,
		ReferenceSentinels:    [2]string{"${", "}"},
		ExportSentinels:       [2]string{"$[", "]"},
		DictKeyOverridePrefix: "~",
		DictKeyConstantPrefix: "=",

		Output:              "yaml",
		PrettyPrint:         true,
		ApplicationsPostfix: "_hosts",
	}
}

// Format returns the output format that the settings ask for.
func (s *Settings) Format() Format {
	return Format{YAML: s.Output == "yaml", Compact: !s.PrettyPrint, Sorted: s.OutputSorted}
}

// check refuses a value that has the right type and still makes no sense.
func (s *Settings) check() *diag.Fault {
	const notEmpty, oneCharacter, twoMarks = "text that is not empty", "one character", "two texts that are not empty"
	return cmp.Or(
		s.checkStorageType(),
		demand(s.MaxFileSize > 0, "max_file_size", "a positive number of bytes"),
		demand(s.YAMLVersion == "1.1" || s.YAMLVersion == "1.2", "yaml_version", "1.1 or 1.2"),
		demand(slices.Contains([]string{"none", "None", "ansible", "Ansible"}, s.ParameterKeyStyle),
			"parameter_key_style", "none or ansible"),
		demand(s.Delimiter != "", "delimiter", notEmpty),
		demand(s.EscapeCharacter != "", "escape_character", notEmpty),
		demand(!slices.Contains(s.ReferenceSentinels[:], ""), "reference_sentinels", twoMarks),
		demand(!slices.Contains(s.ExportSentinels[:], ""), "export_sentinels", twoMarks),
		demand(utf8.RuneCountInString(s.DictKeyOverridePrefix) == 1, "dict_key_override_prefix", oneCharacter),
		demand(utf8.RuneCountInString(s.DictKeyConstantPrefix) == 1, "dict_key_constant_prefix", oneCharacter),
		demand(s.Output == "yaml" || s.Output == "json", "output", "yaml or json"),
	)
}

func demand(holds bool, setting, wanted string) *diag.Fault {
	if holds {
		return nil
	}
	return diag.SettingMustBe(setting, wanted)
}
