package resolve

import (
	"ferroclass/engine/internal/diag"
	"ferroclass/engine/internal/encode"
	"ferroclass/engine/internal/expr"
	"ferroclass/engine/internal/value"
	"ferroclass/engine/internal/yamlread"
)

// fallback resolves the references in a default, and if it is needed, gives its value.
func (e *Evaluator) fallback(s step, reference *expr.Reference, needed bool) (spot, *diag.Fault) {
	text, isPlain := expr.PlainText(reference.Default)
	if known := reference.PlainDefault.Load(); known != nil {
		return spot{head: known}, nil
	}
	if !isPlain && len(reference.Default) == 1 {
		return e.template(s.site, reference.Default)
	}
	var tookSecret bool
	var fault *diag.Fault
	if !isPlain {
		text, tookSecret, fault = e.fill(s.site, reference.Default, appendTextOrJSON)
	}
	if fault != nil || !needed {
		return spot{}, fault
	}
	if fault = e.spend(yamlWeight*len(text), s.template); fault != nil {
		return spot{}, fault
	}
	result, fault := yamlread.ReadInline(text, s.template.Pos(), e.YAML)
	if tookSecret {
		return e.secretDefault(s, result, fault)
	}
	if fault != nil {
		return spot{}, e.fault(s, diag.BadSyntax, "invalid default in %s: %s", diag.Clip(s.source), fault.Message)
	}
	if isPlain {
		reference.PlainDefault.Store(result)
	}
	return spot{head: result}, nil
}

func appendTextOrJSON(v *value.Value, out []byte) []byte {
	if v.Kind() == value.String {
		return v.AppendText(out)
	}
	return encode.Append(out, v, encode.Format{Compact: true, NoSurrogates: true})
}
