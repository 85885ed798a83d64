package engine

import "ferroclass/engine/internal/display"

// Style says where text for people is shown: Color turns colour on, and Width is
// that of the terminal. The zero value suits a pipe or a log.
type Style = display.Style
