package main

import (
	"encoding/json"
	"fmt"

	"ferroclass/engine"
)

var operations = map[string]func(request []byte) (any, error){}

// register adds an operation, whose arguments are the request decoded into an
// A. To read an inventory, A embeds source. The result is an *engine.Data, or
// anything that encoding/json can write.
func register[A any](name string, run func(arguments *A) (any, error)) {
	operations[name] = func(request []byte) (any, error) {
		arguments := new(A)
		if err := json.Unmarshal(request, arguments); err != nil {
			return nil, badRequest("%v", err)
		}
		return run(arguments)
	}
}

func init() {
	register("version", func(*struct{}) (any, error) { return engine.Version, nil })
}

// answer never panics, since that would end the host.
func answer(request []byte) []byte {
	return replyOf(func() (any, error) {
		var head struct{ Operation string }
		if err := json.Unmarshal(request, &head); err != nil {
			return nil, badRequest("%v", err)
		}
		run, known := operations[head.Operation]
		if !known {
			return nil, badRequest("unknown operation %q", head.Operation)
		}
		return run(request)
	})
}

func badRequest(format string, args ...any) error {
	const exitUsage = 2
	return newFailure("request", exitUsage, "invalid request", fmt.Sprintf(format, args...))
}
