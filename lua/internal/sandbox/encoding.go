package sandbox

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
)

// A script is not converted from another encoding, as a host may keep its source
// in JSON, which holds only UTF-8.

const notUTF8 = "there is a byte here that is not UTF-8, as in a file saved as ANSI or Windows-1252; save the script as UTF-8"

// otherFormats are what people save by mistake, by how each starts.
var otherFormats = []struct{ start, message string }{
	{"\xff\xfe", inUTF16},
	{"\xfe\xff", inUTF16},
	{`{\rtf`, "this is rich text (RTF); save the script as plain text"},
	{"PK\x03\x04", "this is a Word document or a zip archive; save the script as plain text"},
}

const inUTF16 = "the script is in UTF-16, which Windows calls Unicode; save it as UTF-8"

// normalize drops a byte-order mark and a #! line, and ends every line with \n.
func normalize(source []byte) []byte {
	for _, format := range otherFormats {
		if bytes.HasPrefix(source, []byte(format.start)) {
			panic(&Error{Line: 1, Message: format.message})
		}
	}
	if len(source) >= 2 && (source[0] == 0) != (source[1] == 0) {
		panic(&Error{Line: 1, Message: inUTF16})
	}
	source = bytes.TrimSuffix(bytes.TrimLeft(source, "\ufeff"), []byte("\x1a")) // DOS marks the end of a file so
	source = bytes.ReplaceAll(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if bytes.HasPrefix(source, []byte("#!")) {
		copy(source, "--")
	}
	return source
}

// checkEncoding panics at a string that was typed in another encoding, for it
// would equal no name. Escapes may spell any bytes, and a comment may hold any.
func (o *outline) checkEncoding(text ast.Token) {
	if utf8.ValidString(text.Str) {
		return
	}
	// A long string that starts with a line break does not hold it.
	for line := text.Pos.Line; line <= text.Pos.Line+strings.Count(text.Str, "\n")+1; line++ {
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
