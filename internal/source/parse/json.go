package parse

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// jsonReader turns the decoder's tokens into values.
type jsonReader struct {
	*builder
	decoder *jsontext.Decoder
	// here is the position of the byte at offset, which only moves forward.
	here   position
	offset int
	// invalid says that the text has turned out not to be JSON, rather than to be cut short.
	invalid bool
}

// mayBeYAML is a syntax error after which kubectl would go on in YAML.
type mayBeYAML struct {
	cause *Error
	// pastFirstKey says that the value began as JSON does, and not as YAML's {a: 1} or a template.
	pastFirstKey bool
}

func (e mayBeYAML) Error() string { return e.cause.Error() }

var restOfLine = regexp.MustCompile(`^[ \t\r]*\n`)

func (b *builder) readJSON() error {
	r := &jsonReader{builder: b, here: position{1, 1}}
	if err := r.checkJSONSize(); err != nil {
		return err
	}
	r.decoder = r.newDecoder()
	for count := 0; ; count++ {
		end, places, secrets := int(r.decoder.InputOffset()), len(b.file.places), len(b.file.secrets)
		if len(bytes.TrimLeft(b.file.text[end:], " \t\r\n")) == 0 {
			b.file.jsonEnd = len(b.file.text)
			return nil
		}
		v, err := r.value(nil)
		if cause, ok := errors.AsType[*Error](err); ok && r.invalid && count < 2 {
			failure := mayBeYAML{cause, len(b.path) > 0 || len(b.stack) > 0}
			if count > 0 {
				end += len(restOfLine.Find(b.file.text[end:]))
			}
			b.file.jsonEnd, b.file.places, b.file.secrets = end, b.file.places[:places], b.file.secrets[:secrets]
			*b = builder{Parser: b.Parser, ctx: b.ctx, file: b.file, hiding: secrets > 0 && b.file.secrets[secrets-1].to == endOfFile}
			return failure
		}
		if err != nil {
			return err
		}
		if err := r.emit(v, uint32(places), ""); err != nil {
			return err
		}
	}
}

func (r *jsonReader) newDecoder() *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(r.file.text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (r *jsonReader) advance(offset int) position {
	if offset <= r.offset {
		return r.here
	}
	passed := r.file.text[r.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		r.here = position{r.here.line + uint32(bytes.Count(passed, []byte("\n"))), 1}
		passed = passed[last+1:]
	}
	r.here.column += uint32(utf8.RuneCount(passed))
	r.offset = offset
	return r.here
}

// next returns the next token and where it starts.
func (r *jsonReader) next() (jsontext.Token, position, error) {
	rest := r.file.text[r.decoder.InputOffset():]
	token, err := r.decoder.ReadToken()
	if err != nil {
		return token, r.here, r.syntaxError(err)
	}
	return token, r.advance(len(r.file.text) - len(bytes.TrimLeft(rest, " \n,:\r\t"))), nil
}

// quotedInput matches where the decoder's messages repeat the input.
var quotedInput = regexp.MustCompile("^(invalid (?:character|escape sequence|surrogate pair)) ('.+?'|`.*`|\".*\")")

func (r *jsonReader) syntaxError(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		r.advance(min(int(syntax.ByteOffset), len(r.file.text)))
		err = syntax.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return r.errorf(r.here, "the JSON ends in the middle of a value")
	}
	r.invalid = true
	return r.errorf(r.here, "%s", quotedInput.ReplaceAllString(err.Error(), "$1"))
}

// value reads one value. keyAt is the position of its key, if it has one.
func (r *jsonReader) value(keyAt *position) (v value, err error) {
	token, at, err := r.next()
	if err != nil {
		return v, err
	}
	r.reach(at)
	kind := token.Kind()
	if keyAt != nil && (kind == '{' || kind == '[') {
		at = *keyAt
	}
	place, err := r.open(at)
	if err != nil {
		return v, err
	}
	switch kind {
	case '{':
		v, err = r.mapping(place, keyAt == nil)
	case '[':
		v, err = r.sequence()
	case '"':
		v = r.text(token.String(), at)
	case '0':
		v = r.numeral(token.String())
	case 'n':
		v = nullValue
	default:
		v = boolean(token.Bool())
	}
	r.close(place)
	return v, err
}

func (r *jsonReader) numeral(written string) value {
	if _, err := strconv.ParseInt(written, 10, 64); err == nil {
		return r.number(written)
	}
	f, _ := strconv.ParseFloat(written, 64) // Out of range, it is infinite.
	return r.float(f, written)
}

func (r *jsonReader) sequence() (value, error) {
	base := len(r.stack)
	for i := 0; r.decoder.PeekKind() != ']'; i++ {
		r.enterItem(i)
		v, err := r.value(nil)
		if err != nil {
			return v, err
		}
		r.push(v)
	}
	_, _, err := r.next()
	return r.endList(base), err
}

func (r *jsonReader) mapping(place uint32, atFirstKey bool) (value, error) {
	m := r.beginMap(place, r.here)
	for {
		token, at, err := r.next()
		if err != nil {
			return value{}, err
		}
		if token.Kind() == '}' {
			return r.endMap(&m), nil
		}
		if atFirstKey {
			r.file.places[place].position, atFirstKey = at, false
		}
		r.enter(r.key(token.String()), at)
		v, err := r.value(&at)
		if err != nil {
			return v, err
		}
		r.set(&m, v, at)
	}
}
