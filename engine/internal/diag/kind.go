package diag

// Kind is a class of faults. Callers compare kinds by identity.
type Kind struct {
	Name     string // stable, for programs
	Summary  string // for people who may see no value of the inventory
	ExitCode int
}

// The exit codes are reclass's, which are those of sysexits.h.
const (
	exitData       = 65
	exitSoftware   = 70
	exitIO         = 74
	exitPermission = 77
	exitSettings   = 78
)

// The kinds of fault.
var (
	BadYAML            = &Kind{"yaml", "invalid YAML", exitData}
	BadJSON            = &Kind{"json", "invalid JSON", exitData}
	BadSource          = &Kind{"source", "invalid or missing source of a cascade", exitData}
	BadSection         = &Kind{"section", "invalid class or node file", exitData}
	BadName            = &Kind{"name", "invalid or repeated name", exitData}
	BadMapping         = &Kind{"mapping", "invalid class mapping", exitData}
	BadSyntax          = &Kind{"syntax", "invalid reference or query", exitData}
	MissingClass       = &Kind{"missing-class", "class not found", exitData}
	ClassCycle         = &Kind{"class-cycle", "classes include each other", exitData}
	Conflict           = &Kind{"conflict", "values cannot be merged", exitData}
	MissingReference   = &Kind{"missing-reference", "cannot resolve a reference", exitData}
	Cycle              = &Kind{"cycle", "a value needs itself", exitData}
	FailedQuery        = &Kind{"query", "cannot answer a query", exitData}
	OverLimit          = &Kind{"limit", "a limit is exceeded", exitData}
	UnknownNode        = &Kind{"unknown-node", "node not found", exitIO}
	UnknownKey         = &Kind{"unknown-key", "key not found", exitData}
	Unreadable         = &Kind{"unreadable", "cannot read the inventory", exitIO}
	UnreadableSettings = &Kind{"unreadable-settings", "cannot read the settings", exitPermission}
	BadSettings        = &Kind{"settings", "invalid settings", exitSettings}
	BadStorageType     = &Kind{"storage-type", "unknown storage type", exitSettings}
	BadSchema          = &Kind{"schema", "invalid schema", exitSettings}
	Doubtful           = &Kind{"check", "a rule of check is broken", exitData}
	Internal           = &Kind{"internal", "internal error", exitSoftware}
)

const cascadeSummary = "the sources of a cascade conflict"

// NewCascadeKind returns a kind of conflict between the sources of a cascade.
func NewCascadeKind(name string) *Kind { return &Kind{name, cascadeSummary, exitData} }

// IsOfCascade tells those kinds from the rest. Each such fault is shown, and its message names its key.
func (k *Kind) IsOfCascade() bool { return k != nil && k.Summary == cascadeSummary }
