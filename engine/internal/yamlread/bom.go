package yamlread

import (
	"bytes"

	"ferroclass/engine/internal/diag"
)

// yaml.v3 must never see a byte order mark: while one happens to lead its buffer, it
// drops the first character of each line. A noncharacter takes the mark's place.
const (
	byteOrderMark = "\ufeff"
	markStandIn   = "\U0010ffff"
)

func hideMarks(text []byte) []byte {
	if !bytes.Contains(text, []byte(byteOrderMark)) {
		return text
	}
	return bytes.ReplaceAll(text, []byte(byteOrderMark), []byte(markStandIn))
}

// checkMarks refuses a mark that starts a line, as one does where two files were
// joined. libyaml counts it as indentation, and no editor shows it.
func checkMarks(file *diag.File) *diag.Fault {
	text := file.Text
	at := bytes.Index(text, []byte(byteOrderMark))
	if at < 0 {
		return nil
	}
	isFault := at == 0 || bytes.Contains(text, []byte(markStandIn)) || bytes.Contains(bytes.ToLower(text), []byte(`\u0010ffff`))
	for _, lineBreak := range append([]string{"\n", "\r"}, unicodeBreaks...) {
		if found := bytes.Index(text, []byte(lineBreak+byteOrderMark)); found >= 0 && !isFault {
			at, isFault = found+len(lineBreak), true
		}
	}
	if !isFault {
		return nil
	}
	return diag.New(diag.BadYAML, file.At(at), "an invisible byte order mark (U+FEFF) stands inside the file; remove it")
}
