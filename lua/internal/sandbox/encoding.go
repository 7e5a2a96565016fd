package sandbox

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"

	"github.com/frayrpg/fray/internal/text"
)

const notUTF8 = "there is a byte here that is not UTF-8, as in a file saved as ANSI or Windows-1252; save the script as UTF-8"

// normalize returns a script as UTF-8, with no #! line and with \n after every line.
func normalize(source []byte) []byte {
	source, err := text.Decode(source)
	if err != nil {
		panic(&Error{Line: 1, Message: err.Error()})
	}
	source = bytes.ReplaceAll(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if bytes.HasPrefix(source, []byte("#!")) {
		copy(source, "--")
	}
	return source
}

// checkEncoding panics at a string that was typed in another encoding, for it
// would equal no name. Escapes may spell any bytes, and a comment may hold any.
func (o *outline) checkEncoding(literal ast.Token) {
	if utf8.ValidString(literal.Str) {
		return
	}
	// A long string that starts with a line break does not hold it.
	for line := literal.Pos.Line; line <= literal.Pos.Line+strings.Count(literal.Str, "\n")+1; line++ {
		if o.garbled[line] {
			panic(&Error{Line: line, Message: notUTF8})
		}
	}
}

// garbledLines returns the numbers of the lines that are not UTF-8.
func garbledLines(lines []string) map[int]bool {
	garbled := map[int]bool{}
	for i, line := range lines {
		if !utf8.ValidString(line) {
			garbled[i+1] = true
		}
	}
	return garbled
}
