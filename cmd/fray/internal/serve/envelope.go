package serve

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/strictjson"
)

// maxRequestFields is far more than any request has.
const maxRequestFields = 100

// maxRequestValues bounds a request's memory, which its length alone does not:
// two bytes of "{}" become a whole struct.
const maxRequestValues = 1_000_000

const backslashHint = `in JSON a backslash starts an escape, so write a path with / or \\`

// documentFields hold whole files, and so may be longer than a command.
var documentFields = []string{"encounter", "rules", "save"}

// An envelope is a request whose id and sender have been taken off.
type envelope struct {
	id json.RawMessage
	as string // the player who sends it, or "" for the GM
	strictjson.Object
}

// readEnvelope reads a line as one object. Even with an error, it returns an id
// that came before the fault.
func readEnvelope(line []byte) (e envelope, err error) {
	e.Object, err = strictjson.ReadObject(line, maxRequestFields)
	id, given := e.Values["id"]
	if given && utf8.Valid(id) && strings.ContainsRune(`"-0123456789n`, rune(id[0])) {
		e.id = id
	}
	e.take("id")
	as, byPlayer := e.take("as")
	repeated, twice := errors.AsType[strictjson.RepeatedKey](err)
	switch {
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		err = refuse(codeBadJSON, "the line is not text in UTF-8, or in UTF-16 with a byte-order mark")
	case len(bytes.TrimSpace(line)) == 0:
		err = refuse(codeBadJSON, "the line is blank")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = refuse(codeBadJSON, "the line ends before its object does; a request must be on one line")
	case errors.Is(err, strictjson.ErrNotObject):
		err = refuse(codeBadJSON, `a request is a JSON object, such as {"type":"view"}`)
	case errors.Is(err, strictjson.ErrTrailing):
		err = refuse(codeBadJSON, "there is more after the request; give each a line of its own")
	case errors.Is(err, strictjson.ErrTooManyFields):
		err = refuse(codeBadRequest, "a request cannot have more than %d fields", maxRequestFields)
	case twice:
		err = refuse(codeBadRequest, "%.60q is given twice", string(repeated))
	case err != nil && strings.Contains(err.Error(), "escape"): // as in "C:\Games"
		err = refuse(codeBadJSON, "the line is not JSON that can be read: %v; %s", err, backslashHint)
	case err != nil:
		err = refuse(codeBadJSON, "the line is not JSON that can be read: %v", err)
	case given && e.id == nil:
		err = refuse(codeBadRequest, `"id" must be a string or a number`)
	case byPlayer && (json.Unmarshal(as, &e.as) != nil || e.as == ""):
		err = refuse(codeBadRequest, `"as" must be a player's name; the GM leaves it out`)
	case len(as) > encounter.MaxCommandBytes:
		err = refuse(codeTooLarge, `"as" is too long; the limit is %d MiB`, encounter.MaxCommandBytes>>20)
	case strictjson.SizeOf(line).Values > maxRequestValues:
		err = refuse(codeTooLarge, "the request holds too many values; the limit is %d", maxRequestValues)
	}
	return e, err
}

// take takes a field off the request, and returns it.
func (e *envelope) take(key string) (value json.RawMessage, given bool) {
	e.Keys = slices.DeleteFunc(e.Keys, func(other string) bool { return other == key })
	value, given = e.Values[key]
	return value, given
}

// requestTypes lists the server's own requests, and then the commands.
func requestTypes() (types []string) {
	for _, r := range OwnRequests {
		types = append(types, r.Word)
	}
	for _, c := range encounter.Commands() {
		types = append(types, c.CommandType())
	}
	return types
}

func (e envelope) request() (request, error) {
	var kind string
	if json.Unmarshal(e.Values["type"], &kind) != nil || kind == "" {
		return nil, refuse(codeBadRequest, `a request needs a "type" that is a string, as in {"type":"view"}`)
	}
	for _, r := range OwnRequests {
		if r.Word != kind {
			continue
		}
		if e.as != "" && !r.Type.Implements(reflect.TypeFor[playersRequest]()) {
			return nil, fmt.Errorf("%w: only the GM may send %q", encounter.ErrForbidden, kind)
		}
		return e.fill(r)
	}
	if types := requestTypes(); !slices.Contains(types, kind) {
		return nil, refuse(codeUnknownType, "%v", names.Unknown("type of request", kind, types))
	}
	revision, err := readRevision(e.take("if_revision"))
	if err != nil {
		return nil, err
	}
	text := e.command()
	command, err := encounter.UnmarshalCommand(text)
	switch {
	case err == nil:
		return commandRequest{command, revision}, nil
	case len(text) > encounter.MaxCommandBytes:
		return nil, refuse(codeTooLarge, "%v", err)
	}
	return nil, refuse(codeBadRequest, "%v", err)
}

// readRevision returns "if_revision" as an [encounter.Request] has it.
func readRevision(data json.RawMessage, given bool) (int, error) {
	if !given {
		return 0, nil
	}
	revision, err := strconv.Atoi(strings.TrimSuffix(string(data), ".0"))
	if err != nil {
		return 0, refuse(codeBadRequest, `"if_revision" must be a whole number`)
	}
	const noTables = -1 // in place of 0, which the table would not check
	return cmp.Or(revision, noTables), nil
}

// command returns the object without the fields that were taken off.
func (e envelope) command() []byte {
	members := make([][]byte, len(e.Keys))
	for i, key := range e.Keys {
		quoted, _ := json.Marshal(key) // a string cannot fail
		members[i] = slices.Concat(quoted, []byte(":"), e.Values[key])
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

// fill returns a request of a kind with its fields set, and refuses any that it lacks.
func (e envelope) fill(kind RequestKind) (request, error) {
	r := reflect.New(kind.Type).Elem()
	fields := strictjson.Object{Keys: slices.DeleteFunc(e.Keys, func(key string) bool { return key == "type" }), Values: e.Values}
	code := codeBadRequest
	err := fields.Fill(r, "", func(field reflect.Value, data json.RawMessage, key string) error {
		if len(data) > encounter.MaxCommandBytes && !slices.Contains(documentFields, key) {
			code = codeTooLarge
			return fmt.Errorf("%q is too long; the limit is %d MiB", key, encounter.MaxCommandBytes>>20)
		}
		in := json.NewDecoder(bytes.NewReader(data))
		in.DisallowUnknownFields()
		if err := in.Decode(field.Addr().Interface()); err != nil {
			return fmt.Errorf("%q: %s", key, withoutGoTypes(err))
		}
		return nil
	})
	if err != nil {
		return nil, refuse(code, "%s: %v", kind.Word, err)
	}
	return r.Interface().(request), nil
}

func withoutGoTypes(err error) string {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return strings.TrimPrefix(err.Error(), "json: ")
	}
	want := "a string"
	switch wrong.Type.Kind() {
	case reflect.Bool:
		want = "true or false"
	case reflect.Slice:
		want = "a list"
	case reflect.Map, reflect.Struct:
		want = "an object"
	default:
	}
	return "expected " + want + ", but got a JSON " + wrong.Value
}
