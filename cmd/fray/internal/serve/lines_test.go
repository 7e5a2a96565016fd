package serve

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/text"
)

func TestABadLineGetsOneErrorAndTheServerGoesOn(t *testing.T) {
	c := serving(t, Command{})
	c.do(startingDuel)
	deep, options := strings.Repeat("[", 100_000), ""
	for i := range maxRequestFields {
		options += fmt.Sprintf(`"%d":1,`, i)
	}
	for _, bad := range []struct {
		code     refusalCode
		line, id string
		says     string
	}{
		{codeBadJSON, ``, ``, "blank"},
		{codeBadJSON, " \t\r", ``, "blank"},
		{codeBadJSON, `view`, ``, "not JSON"},
		{codeBadJSON, `[{"type":"view"}]`, ``, "object"},
		{codeBadJSON, `null`, ``, "object"},
		{codeBadJSON, `{"id":1,"type":"view"`, `1`, "one line"},
		{codeBadJSON, `{"id":12`, ``, "one line"},
		{codeBadJSON, `{"id":1,"type":"view",}`, `1`, "not JSON"},
		{codeBadJSON, `{"id":1,"type":"view"}{"type":"view"}`, `1`, "a line of its own"},
		{codeBadJSON, "{\"id\":1,\"type\":\"legal\",\"who\":\"Ren\xe9\"}", `1`, "UTF-8"},
		{codeBadJSON, "{\"id\":\"\xe9\",\"type\":\"view\"}", ``, "UTF-8"},
		{codeBadJSON, "{\x00}\x00", ``, "UTF-16"},
		{codeBadJSON, `{"id":1,"type":"start","file":"C:\Games\duel.yaml"}`, `1`, backslashHint},
		{codeBadJSON, `{"id":1,"type":"start","file":"army\units.yaml"}`, `1`, backslashHint},
		{codeFile, `{"id":1,"type":"start","file":"foes\troll.yaml"}`, `1`, backslashHint},
		{codeFile, `{"id":1,"type":"save","file":"saves\new.json"}`, `1`, backslashHint},
		{codeFile, `{"id":1,"type":"save","file":"..\\up.json"}`, `1`, "outside"},
		{codeTooLarge, `{"id":1,"type":"start","rules":[` + strings.Repeat("{},", maxRequestValues) + `{}]}`, `1`, "too many values"},
		{codeTooLarge, `{"id":1,"type":"legal","who":"` + strings.Repeat("x", encounter.MaxCommandBytes) + `"}`, `1`, `"who" is too long`},
		{codeTooLarge, `{"id":1,"type":"start","encounter":"","name":"` + deep + `"}`, `1`, `"name"`},
		{codeTooLarge, `{"id":1,"type":"open","save":"{}","rules":[{"source":"","name":"` + deep + `"}]}`, `1`, `"name"`},
		{codeTooLarge, `{"id":1,"type":"start","file":"fate.yaml","options":{` + options + `"ties":"hit"}}`, `1`, `"options"`},
		{codeDamagedSave, `{"id":1,"type":"open","save":"\"` + strings.Repeat("{},", maxRequestValues) + `"}`, `1`, "save"},
		{codeBadJSON, `{"id":1,"type":"join","entry":` + deep, `1`, "depth"},
		{codeBadRequest, `{"id":1,"type":"view","type":"step"}`, `1`, "twice"},
		{codeTooLarge, `{"id":1,"type":"set_var","name":"a","value":"` + strings.Repeat("x", encounter.MaxCommandBytes) + `"}`, `1`, "limit"},
	} {
		if reply := c.refused(bad.code, bad.line); string(reply.ID) != bad.id || !strings.Contains(reply.Error.Message, bad.says) {
			t.Errorf("%.60q: got %.300s, want the id %q and %q", bad.line, reply.line, bad.id, bad.says)
		}
	}
	c.do(`{"type":"step"}`)
}

func TestAWrongRequestIsExplainedAndFailsTheSchema(t *testing.T) {
	c := serving(t, Command{})
	for line, says := range map[string]string{
		`{}`:                             `needs a "type"`,
		`{"type":7}`:                     `needs a "type"`,
		`{"type":"veiw"}`:                `did you mean "view"?`,
		`{"type":"declar"}`:              `did you mean "declare"?`,
		`{"type":"view","id":[1]}`:       `"id" must be`,
		`{"type":"view","who":"A"}`:      `unknown field "who"`,
		`{"type":"legal"}`:               `"who" is missing`,
		`{"type":"legal","who":null}`:    `needs "who"`,
		`{"type":"legal","who":1}`:       `"who": expected a string`,
		`{"type":"start"}`:               `either "file" or "encounter"`,
		`{"type":"start","encounter":1}`: `a string or an object`,
		`{"type":"start","file":"fate.yaml","encounter":""}`:           `either "file" or "encounter"`,
		`{"type":"start","file":"fate.yaml","sede":1}`:                 `did you mean "seed"?`,
		`{"type":"start","file":"fate.yaml","seed":-1}`:                `not a seed`,
		`{"type":"start","file":"fate.yaml","dice":"reel"}`:            `did you mean "real"?`,
		`{"type":"start","file":"fate.yaml","rules":["house.lua"]}`:    `expected an object`,
		`{"type":"start","file":"fate.yaml","rules":[{"name":"a"}]}`:   `"name" and "source"`,
		`{"type":"start","file":"fate.yaml","rules":[{"path":"a"}]}`:   `unknown field "path"`,
		`{"type":"start","file":"fate.yaml","options":{"ties":["a"]}}`: `an option is`,
		`{"type":"start","file":"fate.yaml","format":"markdwn"}`:       `did you mean "markdown"?`,
		`{"type":"start","file":"fate.yaml","rights":{"undo":1}}`:      `true or false`,
		`{"type":"save","as":""}`:                                      `"as" must be`,
		`{"type":"save","as":null}`:                                    `"as" must be`,
		`{"type":"save","as":7}`:                                       `"as" must be`,
		`{"type":"step","as":["ann"]}`:                                 `"as" must be`,
		`{"type":"step","if_revision":null}`:                           `"if_revision" must be`,
		`{"type":"step","if_revision":"1"}`:                            `"if_revision" must be`,
		`{"type":"step","if_revision":1.5}`:                            `"if_revision" must be`,
		`{"type":"view","if_revision":1}`:                              `unknown field "if_revision"`,
		`{"type":"batch","commands":[{"type":"undo"}]}`:                `cannot hold`,
		`{"type":"batch","commands":[{"type":"step","as":"ann"}]}`:     `"as"`,
		`{"type":"open"}`:                                        `either "file" or "save"`,
		`{"type":"withdraw"}`:                                    `"who"`,
		`{"type":"step","rounds":2}`:                             `"rounds"`,
		`{"type":"answer","question":"one"}`:                     `question`,
		`{"type":"declare","who":"A","actions":[{"targt":"B"}]}`: `did you mean "target"?`,
	} {
		reply := c.send(line)
		if !slices.Contains([]refusalCode{codeBadRequest, codeUnknownType}, reply.Error.Code) || !strings.Contains(reply.Error.Message, says) {
			t.Errorf("%s: got %s, want %s", line, reply.line, says)
		}
		if requestJSON.check(t, line) == nil || commandJSON.check(t, line) == nil {
			t.Errorf("%s fits a schema", line)
		}
	}
}

func TestAnIDComesBackAsItWasWritten(t *testing.T) {
	c := serving(t, Command{})
	c.do(startingDuel)
	for _, id := range []string{`0`, `-1.50`, `1e400`, `18446744073709551617`, `""`, `"<é>&\u00e9\ud800"`, `null`} {
		for _, rest := range []string{`"type":"view"`, `"type":"end_scene"`, `"type":"nonsense"`} {
			if got := c.send(`{` + rest + `, "id": ` + id + ` }`).line; !strings.HasPrefix(got, `{"id":`+id+`,"ok":`) {
				t.Errorf("%s: got %.100s", id, got)
			}
		}
	}
	if got := c.send("{\"id\":\"\u0085\u2028\u2029\"}").ID; string(got) != `"\u0085\u2028\u2029"` {
		t.Errorf("line separators came back as %q", got)
	}
}

func TestNoCommandTakesAWordOfTheProtocol(t *testing.T) {
	if types := requestTypes(); len(slices.Compact(slices.Sorted(slices.Values(types)))) != len(types) {
		t.Errorf("two of these are alike: %q", types)
	}
	for _, command := range encounter.Commands() {
		for field := range reflect.TypeOf(command).Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); slices.Contains([]string{"id", "as", "if_revision"}, key) {
				t.Errorf("%T has the field %q", command, key)
			}
		}
	}
}

func repliesTo(t testing.TB, input io.Reader, limit int) (lines []string) {
	var out strings.Builder
	if err := (&server{lineLimit: limit}).run(input, cli.NewConsole(&out, io.Discard, false)); err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(out.String()))
}

func TestALinesMarkAndEndingAreNoPartOfIt(t *testing.T) {
	const request = `{"id":1,"type":"info"}`
	for _, input := range []string{request, request + "\n", request + "\r\n", "\ufeff" + request + "\r\n", "\ufeff" + request} {
		for limit, want := range map[int]string{len(request): `{"id":1,"ok":true`, len(request) - 1: `{"id":1,"ok":false,"error":{"code":"too_large"`} {
			if got := repliesTo(t, strings.NewReader(input), limit); len(got) != 1 || !strings.HasPrefix(got[0], want) {
				t.Errorf("%q with a limit of %d: got %q", input, limit, got)
			}
		}
	}
}

func TestRequestsMayBeInUTF16(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		var input []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + strings.Repeat(`{"id":"é🎲","type":"info"}`+"\r\n", 2))) {
			input = order.AppendUint16(input, unit)
		}
		if got := repliesTo(t, bytes.NewReader(input), 100); len(got) != 2 || got[0] != got[1] || !strings.HasPrefix(got[0], `{"id":"é🎲","ok":true`) {
			t.Errorf("%v: got %q", order, got)
		}
	}
}

type endlessLine struct{}

func (endlessLine) Read(p []byte) (int, error) { return len(p), nil }

func TestAnOversizedLineIsNotHeld(t *testing.T) {
	const size = 256 << 20
	input := io.MultiReader(strings.NewReader(`{"id":"big","save":"`), io.LimitReader(endlessLine{}, size), strings.NewReader("\n{\"type\":\"info\"}\n"))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := repliesTo(t, input, 1<<16)
	runtime.ReadMemStats(&after)
	if len(got) != 2 || !strings.HasPrefix(got[0], `{"id":"big","ok":false,"error":{"code":"too_large"`) || !strings.HasPrefix(got[1], `{"ok":true`) {
		t.Errorf("got %q", got)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > size/16 {
		t.Errorf("a line of %d bytes took %d", size, used)
	}
}

func FuzzEveryLineGetsOneReply(f *testing.F) {
	f.Add([]byte(startingDuel + "\n{\"id\":1,\"type\":\"step\"}\r\n\n{\"type\":\"answer\",\"question\":1}\n{\"type\":\"save\"}"))
	f.Add([]byte("\ufeff{\"id\":\"a\",\"type\":\"open\",\"save\":\"{}\",\"rules\":[{\"file\":\"a\"}]}\n[\xff"))
	f.Fuzz(func(t *testing.T, input []byte) {
		decoded, _ := io.ReadAll(text.NewReader(bytes.NewReader(input)))
		want := len(slices.Collect(bytes.Lines(decoded)))
		got := repliesTo(t, bytes.NewReader(input), 1000)
		if len(got) != want || slices.ContainsFunc(got, func(line string) bool { return !json.Valid([]byte(line)) }) {
			t.Errorf("%d lines got %q", want, got)
		}
	})
}
