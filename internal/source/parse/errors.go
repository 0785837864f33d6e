package parse

import (
	"errors"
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

const nothingToRead = "no input: there is not one byte of YAML or JSON to read"

// FoundNothing reports whether an error says that the paths hold nothing to read.
func FoundNothing(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Cause == nothingToRead
}
