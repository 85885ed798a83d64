package cli

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ferroclass/engine"
)

// ExitFault ends a command that has reported a fault of the inventory.
const ExitFault Exit = 65

// Question is one run of a subcommand that answers people with text, and programs with data.
type Question struct {
	*Session
	// Output is what --output names. The setting of that name does not count.
	Output      string
	ShowSecrets bool

	formats        []string
	hasSecretsFlag bool
}

// Answer is what a question prints.
type Answer interface {
	Text(engine.Style) string
	Data() *engine.Data
}

// NewQuestion gives a subcommand the flags of the settings, and --output with text, json, yaml and any further formats.
func NewQuestion(command *cobra.Command, further ...string) *Question {
	q := &Question{Output: "text", formats: append([]string{"text", "json", "yaml"}, further...)}
	q.addOutputFlag(command)
	q.Session = NewSession(command, KeyStyleFlag("p"))
	return q
}

// NewDataQuestion gives a subcommand that reads no inventory just --output, with yaml and json and no default.
func NewDataQuestion(command *cobra.Command) *Question {
	q := &Question{Session: &Session{command: command}, formats: []string{"yaml", "json"}}
	q.addOutputFlag(command)
	return q
}

func (q *Question) addOutputFlag(command *cobra.Command) {
	command.Flags().VarP((*outputValue)(q), "output", "o", q.choices())
	complete(command, "output", cobra.FixedCompletions(q.formats, cobra.ShellCompDirectiveNoFileComp))
}

// AddSecretsFlag adds --show-secrets.
func (q *Question) AddSecretsFlag() {
	q.hasSecretsFlag = true
	q.command.Flags().BoolVar(&q.ShowSecrets, "show-secrets", false, "do not redact passwords, tokens and keys")
}

// OpenInventory reads the settings and opens the inventory. Where --show-secrets could be given and is not, an error is redacted.
func (q *Question) OpenInventory(forAllNodes bool) (*engine.Inventory, engine.Settings, error) {
	settings, err := q.Settings(forAllNodes)
	if err != nil {
		return nil, settings, err
	}
	inventory, err := q.Open(settings)
	if fault, ok := errors.AsType[*engine.Error](err); ok && q.hasSecretsFlag && !q.ShowSecrets {
		err = fault.Redacted()
	}
	return inventory, settings, err
}

// Print writes an answer to standard output, as --output asks.
func (q *Question) Print(answer Answer, settings engine.Settings) error {
	data := answer.Data()
	if q.Output == "text" {
		q.warn(data.Warnings())
		return q.PrintText(answer.Text(outputStyle()))
	}
	settings.Output = q.Output
	return q.Session.Print(data, settings.Format())
}

// PrintText writes a text to standard output.
func (q *Question) PrintText(text string) error {
	progress.end()
	_, err := io.WriteString(os.Stdout, text)
	return err
}

func (q *Question) choices() string {
	last := len(q.formats) - 1
	return strings.Join(q.formats[:last], ", ") + " or " + q.formats[last]
}

// outputValue is a question as the pflag.Value of --output.
type outputValue Question

func (v *outputValue) String() string { return v.Output }
func (v *outputValue) Type() string   { return "FORMAT" }

func (v *outputValue) Set(format string) error {
	if !slices.Contains(v.formats, format) {
		return errors.New("it must be " + (*Question)(v).choices())
	}
	v.Output = format
	return nil
}
