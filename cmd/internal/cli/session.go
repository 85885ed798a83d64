package cli

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"ferroclass/engine"
)

// Session is one run of a command that reads an inventory.
type Session struct {
	// IsAdapter makes the command's own folder the default inventory.
	IsAdapter bool
	// HidesWarnings shows them only with --verbose.
	HidesWarnings bool
	Verbose       bool

	command     *cobra.Command
	flagged     map[string]any // by the name of the setting
	environment string
}

// NewSession gives a command the flags that say how to read the inventory.
func NewSession(command *cobra.Command, further ...Flag) *Session {
	s := &Session{command: command, flagged: map[string]any{}}
	flags := command.Flags()
	flags.SortFlags = false
	for _, list := range [][]Flag{further, inventoryFlags} {
		for _, flag := range list {
			s.AddFlag(command, flag)
		}
	}
	flags.StringVarP(&s.environment, "environment", "e", "", "one node's `ENV`, or the default for all nodes")
	flags.BoolVarP(&s.Verbose, "verbose", "v", false, "report progress on standard error")
	return s
}

// Environment returns what --environment names, if it is given.
func (s *Session) Environment() (name string, isGiven bool) {
	return s.environment, s.command.Flags().Changed("environment")
}

// Flagged returns what the command line gives a setting, or nil.
func (s *Session) Flagged(setting string) any { return s.flagged[setting] }

// Settings returns the defaults, changed by the settings file and then by the
// flags. For all nodes, --environment is one of these; for one it acts in Node.
func (s *Session) Settings(forAllNodes bool) (engine.Settings, error) {
	settings := engine.DefaultSettings()
	usualBase := settings.InventoryBaseURI
	settings.InventoryBaseURI = ""
	base, hasBase := s.base()
	if file := engine.FindSettingsFile(s.SettingsFolders()...); file != "" {
		s.Logf("reading the settings in %s", file)
		if err := settings.ReadFile(file); err != nil {
			return settings, err
		}
	}
	for name, given := range s.Flags(forAllNodes) {
		if err := settings.Set(name, given); err != nil {
			return settings, err
		}
	}
	switch {
	case hasBase:
		settings.InventoryBaseURI = base
	case settings.InventoryBaseURI != "":
	case s.IsAdapter && settings.HasInventoryIn(commandFolder()):
		settings.InventoryBaseURI = commandFolder()
	default:
		settings.InventoryBaseURI = usualBase
	}
	return settings, nil
}

// Flags returns the settings that the command line gives, by name.
func (s *Session) Flags(forAllNodes bool) map[string]any {
	flags := maps.Clone(s.flagged)
	if name, isGiven := s.Environment(); isGiven && forAllNodes {
		flags["default_environment"] = name
	}
	return flags
}

func (s *Session) base() (folder string, isGiven bool) {
	folder, isGiven = s.flagged["inventory_base_uri"].(string)
	return engine.ExpandPath(folder), isGiven
}

// SettingsFolders returns where the settings file is sought, in order.
func (s *Session) SettingsFolders() []string {
	base, _ := s.base()
	folders := []string{".", base}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".config", "reclass"), home)
	}
	return append(folders, "/etc/reclass", commandFolder())
}

// commandFolder does not resolve links: Ansible runs a link that lies beside the inventory.
func commandFolder() string {
	path := os.Args[0]
	if !strings.Contains(path, "/") {
		path, _ = exec.LookPath(path) // "" if it is not found, which is the working directory
	}
	return filepath.Dir(path)
}

// Open opens the inventory. From here to the first output, long work shows progress.
func (s *Session) Open(settings engine.Settings) (*engine.Inventory, error) {
	start, report := time.Now(), s.Progress()
	inventory, err := engine.Open(settings)
	if err != nil {
		return nil, err
	}
	if s.Verbose {
		s.Logf("found %d nodes in %v", len(inventory.NodeNames()), time.Since(start).Round(time.Microsecond))
	}
	return inventory.WithProgress(report), nil
}

// Node renders a node, in the environment that --environment names.
func (s *Session) Node(inventory *engine.Inventory, name string) (*engine.Node, error) {
	if environment, isGiven := s.Environment(); isGiven {
		return inventory.NodeIn(name, environment)
	}
	return inventory.Node(name)
}

// Print writes a result to standard output, and its warnings to standard error.
func (s *Session) Print(data *engine.Data, format engine.Format) error {
	s.Warn(data.Warnings())
	return data.Write(os.Stdout, format)
}

// Warn ends the progress, and writes warnings to standard error.
func (s *Session) Warn(warnings []engine.Diagnostic) {
	progress.end()
	if len(warnings) > 0 && (s.Verbose || !s.HidesWarnings) {
		fmt.Fprintln(os.Stderr, engine.Report(warnings))
	}
}

// Logf reports progress, if --verbose asks for it.
func (s *Session) Logf(format string, args ...any) {
	if s.Verbose {
		progress.erase()
		fmt.Fprintf(os.Stderr, "%s: %s\n", s.command.Root().Name(), fmt.Sprintf(format, args...))
	}
}
