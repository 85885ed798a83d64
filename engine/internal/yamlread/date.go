package yamlread

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

var datePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4})-(\d\d?)-(\d\d?)` +
		`(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|([-+])(\d\d?)(?::(\d\d))?))?)?$`)
})

// dateText returns a YAML timestamp as Python writes it, if text is one and that
// moment exists. A day without a time may have one-digit parts only under a tag.
func dateText(text string, tagged bool) (string, bool) {
	if len(text) < len("2000-1-1") || text[4] != '-' {
		return "", false
	}
	match := datePattern().FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	part := func(group int) int {
		number, _ := strconv.Atoi(match[group]) // an absent part is zero
		return number
	}
	moment := time.Date(part(1), time.Month(part(2)), part(3), part(4), part(5), part(6), 0, time.UTC)
	canonical := fmt.Sprintf("%04d-%02d-%02d %02d:%02d:%02d", part(1), part(2), part(3), part(4), part(5), part(6))
	offset := 60*part(10) + part(11)
	if part(1) == 0 || moment.Format(time.DateTime) != canonical || offset >= 24*60 {
		return "", false
	}
	if match[4] == "" {
		return canonical[:len(time.DateOnly)], tagged || len(text) == len(time.DateOnly)
	}
	if micro := (match[7] + "000000")[:6]; strings.Trim(micro, "0") != "" {
		canonical += "." + micro
	}
	if match[8] != "" {
		sign := "+"
		if match[9] == "-" && offset != 0 {
			sign = "-"
		}
		canonical += fmt.Sprintf("%s%02d:%02d", sign, offset/60, offset%60)
	}
	return canonical, true
}
