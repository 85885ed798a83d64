package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"ferroclass/engine"
)

// failure is the "error" of a reply.
type failure struct {
	Kind        string              `json:"kind"`
	Code        int                 `json:"code"`
	Message     string              `json:"message"`
	Brief       string              `json:"brief"`
	Diagnostics []engine.Diagnostic `json:"diagnostics"`
}

func (f *failure) Error() string { return f.Message }

// newFailure is for what is no fault of an inventory. Only the summary is fit for a minion.
func newFailure(kind string, code int, summary, detail string) *failure {
	return &failure{kind, code, summary + ": " + detail, summary, []engine.Diagnostic{}}
}

func failureOf(err error) *failure {
	if known, ok := errors.AsType[*failure](err); ok {
		return known
	}
	if fault, ok := errors.AsType[*engine.Error](err); ok {
		return &failure{fault.Diagnostics[0].Kind, fault.ExitCode(), fault.Error(), fault.Brief(), fault.Diagnostics}
	}
	const exitSoftware = 70
	return newFailure("internal", exitSoftware, "internal error", err.Error())
}

// wholeReply is a result that has been through replyOf already.
type wholeReply []byte

// replyOf turns what run returns, or its panic, into a reply.
func replyOf(run func() (any, error)) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = errorReply(fmt.Errorf("%v", cause))
		}
	}()
	result, err := run()
	if err != nil {
		return errorReply(err)
	}
	switch result := result.(type) {
	case *engine.Data:
		return dataReply(result)
	case wholeReply:
		return result
	}
	return append(appendJSON([]byte(`{"result":`), result), '}')
}

func errorReply(err error) []byte {
	return append(appendJSON([]byte(`{"error":`), failureOf(err)), '}')
}

// dataReply puts "tagged" first, so that a reader can choose its decoder before it starts.
func dataReply(data *engine.Data) []byte {
	reply := []byte(`{`)
	if data.NeedsTags() {
		reply = append(reply, `"tagged":true,`...)
	}
	if warnings := data.Warnings(); len(warnings) > 0 {
		reply = appendJSON(append(reply, `"warnings":`...), warnings)
		reply = append(appendJSON(append(reply, `,"report":`...), engine.Report(warnings)), ',')
	}
	return append(data.AppendExact(append(reply, `"result":`...)), '}')
}

func appendJSON(out []byte, v any) []byte {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err) // an operation returned a type that JSON lacks
	}
	return append(out, text...)
}
