package serve

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

// maxRequestFields is far more than any request has.
const maxRequestFields = 100

// documentFields hold whole files, and so may be longer than a command.
var documentFields = []string{"encounter", "rules", "save"}

// An envelope is a request whose id has been taken off.
type envelope struct {
	id     json.RawMessage
	keys   []string // in the line's order
	values map[string]json.RawMessage
}

// readEnvelope reads a line as one object. Even with an error, it returns an id
// that came before the fault.
func readEnvelope(line []byte) (envelope, error) {
	e := envelope{values: map[string]json.RawMessage{}}
	err := e.split(line)
	id, given := e.values["id"]
	if given && utf8.Valid(id) && strings.ContainsRune(`"-0123456789n`, rune(id[0])) {
		e.id = id
	}
	e.keys = slices.DeleteFunc(e.keys, func(key string) bool { return key == "id" })
	_, refused := errors.AsType[*refusal](err)
	switch {
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		err = refuse(codeBadJSON, "the line is not text in UTF-8, or in UTF-16 with a byte-order mark")
	case len(bytes.TrimSpace(line)) == 0:
		err = refuse(codeBadJSON, "the line is blank")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = refuse(codeBadJSON, "the line ends before its object does; a request must be on one line")
	case isFalseEscape(err):
		err = refuse(codeBadJSON, "the line is not JSON that can be read: %v; %s", err, backslashCure)
	case err != nil && !refused:
		err = refuse(codeBadJSON, "the line is not JSON that can be read: %v", err)
	case err == nil && given && e.id == nil:
		err = refuse(codeBadRequest, `"id" must be a string or a number`)
	case err == nil && tooManyValues(line):
		err = refuse(codeTooLarge, "the request holds too many values; the limit is %d", maxRequestValues)
	}
	return e, err
}

func (e *envelope) split(line []byte) error {
	in := json.NewDecoder(bytes.NewReader(line))
	if open, err := in.Token(); err != nil {
		return err
	} else if open != json.Delim('{') {
		return refuse(codeBadJSON, `a request is a JSON object, such as {"type":"view"}`)
	}
	for in.More() {
		token, err := in.Token()
		if err != nil {
			return err
		}
		var value json.RawMessage
		if err := in.Decode(&value); err != nil {
			return err
		}
		key, _ := token.(string)
		switch {
		case in.InputOffset() == int64(len(line)): // a number may have been cut short
			return io.ErrUnexpectedEOF
		case e.values[key] != nil:
			return refuse(codeBadRequest, "%.60q is given twice", key)
		case len(e.keys) == maxRequestFields:
			return refuse(codeBadRequest, "a request cannot have more than %d fields", maxRequestFields)
		}
		e.keys, e.values[key] = append(e.keys, key), value
	}
	if _, err := in.Token(); err != nil {
		return err
	}
	if len(bytes.TrimSpace(line[in.InputOffset():])) > 0 {
		return refuse(codeBadJSON, "there is more after the request; give each a line of its own")
	}
	return nil
}

// requestTypes lists the server's own requests, and then the commands.
func requestTypes() (types []string) {
	for _, r := range OwnRequests() {
		types = append(types, r.RequestType())
	}
	for _, c := range encounter.Commands() {
		types = append(types, c.CommandType())
	}
	return types
}

func (e envelope) request() (Request, error) {
	var kind string
	if json.Unmarshal(e.values["type"], &kind) != nil || kind == "" {
		return nil, refuse(codeBadRequest, `a request needs a "type" that is a string, as in {"type":"view"}`)
	}
	for _, r := range OwnRequests() {
		if r.RequestType() == kind {
			return r, e.fill(r)
		}
	}
	if types := requestTypes(); !slices.Contains(types, kind) {
		return nil, refuse(codeUnknownType, "%v", names.Unknown("type of request", kind, types))
	}
	text := e.command()
	command, err := encounter.UnmarshalCommand(text)
	switch {
	case err == nil:
		return commandRequest{command}, nil
	case len(text) > encounter.MaxCommandBytes:
		return nil, refuse(codeTooLarge, "%v", err)
	}
	return nil, refuse(codeBadRequest, "%v", err)
}

// command returns the object without its id.
func (e envelope) command() []byte {
	members := make([][]byte, len(e.keys))
	for i, key := range e.keys {
		quoted, _ := json.Marshal(key) // a string cannot fail
		members[i] = slices.Concat(quoted, []byte(":"), e.values[key])
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

// fill sets the fields of a request, and refuses any that it lacks.
func (e envelope) fill(r Request) error {
	var known []string
	var fields []reflect.Value
	for field, value := range reflect.ValueOf(r).Elem().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		known, fields = append(known, key), append(fields, value)
	}
	for _, key := range e.keys {
		i := slices.Index(known, key)
		if key == "type" {
			continue
		} else if i < 0 {
			return refuse(codeBadRequest, "%s: %v", r.RequestType(), names.Unknown("field", key, known))
		}
		if len(e.values[key]) > encounter.MaxCommandBytes && !slices.Contains(documentFields, key) {
			return refuse(codeTooLarge, "%s: %q is too long; the limit is %d MiB", r.RequestType(), key, encounter.MaxCommandBytes>>20)
		}
		in := json.NewDecoder(bytes.NewReader(e.values[key]))
		in.DisallowUnknownFields()
		if err := in.Decode(fields[i].Addr().Interface()); err != nil {
			return refuse(codeBadRequest, "%s: %q: %s", r.RequestType(), key, withoutGoTypes(err))
		}
	}
	return nil
}

func withoutGoTypes(err error) string {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return strings.TrimPrefix(err.Error(), "json: ")
	}
	want := "a string"
	switch wrong.Type.Kind() {
	case reflect.Slice:
		want = "a list"
	case reflect.Map, reflect.Struct:
		want = "an object"
	default:
	}
	return "expected " + want + ", but got a JSON " + wrong.Value
}

// maxRequestValues bounds a request's memory, which its length alone does not:
// two bytes of "{}" become a whole struct.
const maxRequestValues = 1_000_000

const backslashCure = `in JSON a backslash starts an escape, so write a path with / or \\`

// tooManyValues counts the members of a line's lists and objects, without reading them.
func tooManyValues(line []byte) bool {
	values, quoted := 0, false
	for i := 0; i < len(line) && values <= maxRequestValues; i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			values++
		}
	}
	return values > maxRequestValues
}

// isFalseEscape reports whether err is that of a backslash such as the one in "C:\Games".
func isFalseEscape(err error) bool {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	return ok && strings.Contains(syntax.Error(), "escape")
}

// isMangled reports whether a backslash in a path was read as an escape, as in "foes\troll.yaml".
func isMangled(path string) bool { return strings.ContainsFunc(path, unicode.IsControl) }
