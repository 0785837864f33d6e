package parse

import (
	"fmt"
)

// Error says why a file could not be read. It never quotes a Secret's values.
type Error struct {
	File string
	// Line is 0 if it is not known.
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}
