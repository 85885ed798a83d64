package cli

import (
	"errors"
	"slices"
	"strconv"

	"ferroclass/engine"
)

// Flag is a flag that changes a setting.
type Flag struct {
	Name, Short string
	Setting     string
	Value       string // its name in the help; empty for a switch
	Help        string
	TurnsOff    bool // of a switch
	Repeats     bool // each use adds to a list
}

var inventoryFlags = []Flag{
	{Name: "inventory-base-uri", Short: "b", Setting: "inventory_base_uri", Value: "DIR", Help: "the inventory's folder (default /etc/reclass)"},
	{Name: "nodes-uri", Short: "u", Setting: "nodes_uri", Value: "DIR", Help: "the folder of nodes (default nodes)"},
	{Name: "classes-uri", Short: "c", Setting: "classes_uri", Value: "DIR", Help: "the folder of classes (default classes)"},
	{Name: "storage-type", Short: "s", Setting: "storage_type", Value: "TYPE", Help: "yaml_fs, yaml_file, yaml_git or mixed"},
	{Name: "compose-node-name", Short: "a", Setting: "compose_node_name", Help: "make folders part of node names"},
	{Name: "ignore-class-notfound", Short: "z", Setting: "ignore_class_notfound", Help: "skip missing classes"},
	{
		Name: "ignore-class-notfound-regexp", Short: "x", Setting: "ignore_class_notfound_regexp", Value: "REGEXP", Repeats: true,
		Help: "with -z, skip only these (repeatable)",
	},
	{Name: "group-errors", Setting: "group_errors", Help: "report all missing references of a node"},
	{Name: "multiple-errors", Short: "0", Setting: "group_errors", Help: "the same as --group-errors"},
	{Name: "single-error", Short: "1", Setting: "group_errors", TurnsOff: true, Help: "report only the first (default)"},
	{Name: "pretty-print", Short: "y", Setting: "pretty_print", Help: "indent the output (default)"},
	{Name: "output-sorted", Setting: "output_sorted", Help: "sort the keys of every map"},
	{Name: "no-refs", Short: "r", Setting: "no_refs", Help: "no effect: anchors are never written"},
}

// OutputFlag chooses between YAML and JSON.
func OutputFlag(usual string) Flag {
	return Flag{Name: "output", Short: "o", Setting: "output", Value: "FORMAT", Help: "yaml or json (default " + usual + ")"}
}

// KeyStyleFlag has a short form only where -p is free.
func KeyStyleFlag(short string) Flag {
	return Flag{
		Name: "parameter-key-style", Short: short, Setting: "parameter_key_style", Value: "STYLE",
		Help: "none, or ansible to refuse other names",
	}
}

func (s *Session) addFlag(flag Flag) {
	added := s.command.Flags().VarPF(&flagValue{flag, s}, flag.Name, flag.Short, flag.Help)
	if flag.Value == "" {
		added.NoOptDefVal = "true"
	}
}

// flagValue is a pflag.Value that notes its setting in a session.
type flagValue struct {
	Flag
	session *Session
}

func (v *flagValue) String() string { return "" }

func (v *flagValue) Type() string {
	if v.Value == "" {
		return "bool"
	}
	return v.Value
}

func (v *flagValue) Set(text string) error {
	var given any = text
	switch {
	case v.Value == "":
		isOn, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("the flag takes no value")
		}
		given = isOn != v.TurnsOff
	case v.Repeats:
		earlier, _ := v.session.flagged[v.Setting].([]string)
		given = slices.Concat(earlier, []string{text})
	}
	trial := engine.DefaultSettings()
	if fault, isBad := errors.AsType[*engine.Error](trial.Set(v.Setting, given)); isBad {
		return errors.New(fault.Diagnostics[0].Message)
	}
	v.session.flagged[v.Setting] = given
	return nil
}
