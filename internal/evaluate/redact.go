package evaluate

import "github.com/statute/statute/engine"

// redact takes a Secret's values out of the violations about it, whichever rule or tool wrote them.
func (r *Result) redact(violations []engine.Violation) {
	for i := range violations {
		v := &violations[i]
		if file := r.File(v.Source.File); file != nil {
			for _, text := range []*string{&v.Message, &v.Fix, &v.Path, &v.Key} {
				*text = file.Redact(v.Source.Line, *text)
			}
		}
	}
}
