// Package text turns the bytes of a file or a stream into UTF-8. No other
// package knows of an encoding.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\ufeff"
	endOfFile     = "\x1a" // as DOS marks it
)

// decoder returns what makes UTF-8 of text that begins with start, or nil if
// there is nothing to do. A byte-order mark decides. Without one, a 0 in the
// first two bytes is half of an ASCII character in UTF-16.
func decoder(start []byte) transform.Transformer {
	unmarked := encoding.Nop
	switch zero := bytes.IndexByte(start, 0); {
	case len(start) == 2 && zero >= 0:
		unmarked = unicode.UTF16(zero == 1, unicode.IgnoreBOM)
	case len(start) == 0 || start[0] < byteOrderMark[0]: // all three marks begin with a high byte
		return nil
	}
	return unicode.BOMOverride(unmarked.NewDecoder())
}

// Decode returns a file of UTF-8 or UTF-16 as UTF-8, without the marks that
// editors put at its ends. Bytes that are not UTF-8 are left for the caller to
// judge, and the result may share data's memory.
//
// The error says why this is no text file. What could be read comes with it.
func Decode(data []byte) ([]byte, error) {
	text := data
	if d := decoder(head(data)); d != nil {
		var err error
		if text, _, err = transform.Bytes(d, data); err != nil {
			return nil, err
		}
	}
	text = bytes.TrimSuffix(bytes.TrimLeft(text, byteOrderMark), []byte(endOfFile))
	const lost = "\ufffd" // what the decoder makes of half a character
	switch format := otherFormat(text); {
	case format != "":
		return text, fmt.Errorf("this is %s, not a text file; save it as plain text", format)
	case bytes.IndexByte(head(text), 0) >= 0:
		return text, ErrUnknown
	case len(data)%2 != 0 && bytes.HasSuffix(text, []byte(lost)) && bytes.IndexByte(data, 0) >= 0:
		return text, errors.New("the file looks like UTF-16 but ends in half a character; save it as UTF-8")
	}
	return text, nil
}

// ErrUnknown is the error of a file that is in none of the encodings.
var ErrUnknown = errors.New("this is not a text file, or its encoding is unknown; save it as UTF-8")

func head(data []byte) []byte { return data[:min(len(data), 2)] }

// NewReader returns a stream as UTF-8, without a byte-order mark at its start.
// Bytes that are not UTF-8 pass unchanged. UTF-16 needs its mark here, since a
// wait for a second byte would hold up an empty first line. Nothing is read
// before the first Read.
func NewReader(in io.Reader) io.Reader { return &reader{raw: bufio.NewReader(in)} }

type reader struct {
	raw     *bufio.Reader
	decoded io.Reader
}

func (r *reader) Read(p []byte) (int, error) {
	if r.decoded == nil {
		start, err := r.raw.Peek(1)
		if err != nil {
			return 0, err
		}
		r.decoded = r.raw
		if d := decoder(start); d != nil {
			r.decoded = transform.NewReader(r.raw, d)
		}
	}
	return r.decoded.Read(p)
}

// FromWindows1252 reads text that is not UTF-8 as Windows-1252. It fails if a
// part is UTF-8 after all, or if a byte has no meaning there.
func FromWindows1252(text string) (string, bool) {
	mixed := strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError })
	decoded, err := charmap.Windows1252.NewDecoder().String(text)
	return decoded, !mixed && err == nil && !strings.ContainsRune(decoded, utf8.RuneError)
}

// otherFormats are what people save by mistake, by how each starts.
var otherFormats = []struct{ start, name string }{
	{`{\rtf`, "rich text (RTF)"},
	{"PK\x03\x04", "a Word document, a spreadsheet or a zip archive"},
	{"\xd0\xcf\x11\xe0", "a Word document or a spreadsheet"},
	{"%PDF-", "a PDF"},
	{"<!DOCTYPE", "a web page"},
	{"<html", "a web page"},
}

// otherFormat names the format that data is in, if it is one of otherFormats.
func otherFormat(data []byte) string {
	data = bytes.TrimLeft(data, " \r\n")
	for _, f := range otherFormats {
		if start := string(data[:min(len(data), len(f.start))]); start == f.start || f.start[0] == '<' && strings.EqualFold(start, f.start) {
			return f.name
		}
	}
	return ""
}
