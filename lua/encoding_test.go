package lua_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/frayrpg/fray/lua"
)

func wide(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestAScriptInAnotherEncodingLoadsOrSaysWhy(t *testing.T) {
	const source = "-- Zoë’s bog\nrules.situation('marécage', 1)\n"
	ansi := strings.NewReplacer("ë", "\xeb", "’", "\x92", "é", "\xe9").Replace
	for _, saved := range []string{
		"\ufeff" + strings.ReplaceAll(source, "\n", "\r\n"),
		source + "\x1a",
		wide(binary.LittleEndian, "\ufeff"+source),
		wide(binary.BigEndian, "\ufeff"+source),
		wide(binary.LittleEndian, source),
		wide(binary.BigEndian, source),
		ansi("-- Zoë’s bog\n") + "rules.situation('mar\\195\\169cage', 1)",
	} {
		if got := load(t, lua.Host{}, saved).Fate().Situations; got["marécage"] != 1 {
			t.Errorf("%q defines %v", saved, got)
		}
	}
	for saved, want := range map[string][]string{
		wide(binary.LittleEndian, source) + "x": {"half a character"},
		ansi(source):                            {"house.lua:2:", "Windows-1252"},
		ansi("x = [[\na\nmarécage]]"):           {"house.lua:3:", "Windows-1252"},
		ansi("\nprint(’a’)"):                    {"house.lua:2:", "Windows-1252"},
		`{\rtf1\ansi ` + source + `}`:           {"rich text"},
	} {
		_, err := lua.Load("house.lua", saved)
		wantError(t, err, want...)
	}
}
