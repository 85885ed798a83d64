// Command yamltojson turns YAML on standard input into JSON, so that the benchmark can compare
// YAML output with Python's standard library alone.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
	"strconv"

	"gopkg.in/yaml.v3"
)

func main() {
	var document yaml.Node
	if err := yaml.NewDecoder(bufio.NewReader(os.Stdin)).Decode(&document); err != nil {
		log.Fatal(err)
	}
	if err := json.NewEncoder(os.Stdout).Encode(plain(document.Content[0])); err != nil {
		log.Fatal(err)
	}
}

// plain keeps every key as text, which JSON needs and yaml.v3's own decoding does not give.
func plain(node *yaml.Node) any {
	switch node.Kind {
	case yaml.AliasNode:
		return plain(node.Alias)
	case yaml.MappingNode:
		entries := make(map[string]any, len(node.Content)/2)
		for i := 0; i < len(node.Content); i += 2 {
			entries[node.Content[i].Value] = plain(node.Content[i+1])
		}
		return entries
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = plain(item)
		}
		return items
	default:
		var scalar any
		if err := node.Decode(&scalar); err != nil {
			log.Fatal(err)
		}
		if float, ok := scalar.(float64); ok {
			// encoding/json would write 16.0 as the integer 16.
			return json.Number(strconv.FormatFloat(float, 'e', -1, 64))
		}
		return scalar
	}
}
