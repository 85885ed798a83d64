package engine

// Style says where text for people is shown. The zero value suits a pipe or a log.
type Style struct {
	Color bool
	Width int // of the terminal, in characters; zero if there is none
}
