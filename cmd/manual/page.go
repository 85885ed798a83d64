package manual

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ferroclass/engine"
)

const exitStatus = `  0   success
  2   a bad command line
  65  a fault in the inventory
  70  anything else, such as a full disk
  74  an unknown node, or something that is missing or unreadable
  77  an unreadable settings file
  78  bad settings`

func pageName(command *cobra.Command) string {
	return strings.ReplaceAll(command.CommandPath(), " ", "-")
}

// page writes roff directly: cobra's generator reads help as Markdown, which eats a * or a <.
func page(command *cobra.Command, roots []*cobra.Command) string {
	command.InitDefaultHelpFlag()
	name := pageName(command)
	return fmt.Sprintf(".TH %s 1 \"\" \"ferroclass %s\" \"User Commands\"\n.nh\n.ad l\n", strings.ToUpper(name), engine.Version) +
		section("NAME", name+` \- `+escape(command.Short)+"\n") +
		section("SYNOPSIS", bold(command.UseLine())+"\n") +
		section("DESCRIPTION", paragraphs(cmp.Or(command.Long, command.Short))) +
		section("OPTIONS", options(command.LocalFlags())+options(command.InheritedFlags())) +
		section("COMMANDS", summaries(subcommands(command))) +
		section("EXIT STATUS", paragraphs(exitStatus)) +
		section("EXAMPLES", paragraphs(command.Example)) +
		section("SEE ALSO", seeAlso(command, roots))
}

func section(title, body string) string {
	if body == "" {
		return ""
	}
	return ".SH " + title + "\n" + body
}

// paragraphs fills text, but keeps the layout of a paragraph that has an indented line.
func paragraphs(text string) string {
	var blocks []string
	for block := range strings.SplitSeq(text, "\n\n") {
		if strings.Contains("\n"+block, "\n ") {
			blocks = append(blocks, ".nf\n"+escape(block)+"\n.fi\n")
		} else if block != "" {
			blocks = append(blocks, escape(block)+"\n")
		}
	}
	return strings.Join(blocks, ".PP\n")
}

func options(flags *pflag.FlagSet) string {
	var list strings.Builder
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		term := bold("--" + flag.Name)
		if flag.Shorthand != "" {
			term = bold("-"+flag.Shorthand) + ", " + term
		}
		argument, usage := pflag.UnquoteUsage(flag)
		if argument != "" {
			term += ` \fI` + escape(argument) + `\fR`
		}
		list.WriteString(item(term, usage+defaultOf(flag)))
	})
	return list.String()
}

func defaultOf(flag *pflag.Flag) string {
	switch flag.DefValue {
	case "", "false", "0", "[]":
		return ""
	}
	return " (default " + flag.DefValue + ")"
}

func summaries(commands []*cobra.Command) string {
	var list strings.Builder
	for _, command := range commands {
		list.WriteString(item(reference(command), command.Short))
	}
	return list.String()
}

func seeAlso(command *cobra.Command, roots []*cobra.Command) string {
	var references []string
	for _, root := range roots {
		if root != command {
			references = append(references, reference(root))
		}
	}
	return strings.Join(references, ",\n") + "\n"
}

func item(term, text string) string { return ".TP\n" + term + "\n" + escape(text) + "\n" }

func reference(command *cobra.Command) string { return bold(pageName(command)) + "(1)" }

func bold(text string) string { return `\fB` + escape(text) + `\fR` }

var (
	// Unescaped, these may be typeset as characters that a shell does not know.
	glyphs     = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`)
	leadingDot = regexp.MustCompile(`(?m)^\.`)
)

func escape(text string) string { return leadingDot.ReplaceAllString(glyphs.Replace(text), `\&.`) }
