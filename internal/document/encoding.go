package document

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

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
func otherFormat(data []byte) (string, bool) {
	data = bytes.TrimLeft(data, byteOrderMark+" \r\n")
	for _, f := range otherFormats {
		if start := string(data[:min(len(data), len(f.start))]); start == f.start || f.start[0] == '<' && strings.EqualFold(start, f.start) {
			return f.name, true
		}
	}
	return "", false
}

// decode returns the file as UTF-8 with plain line endings.
func (s *source) decode(data []byte) (string, bool) {
	if len(data) > MaxBytes {
		s.at(0, 0).Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)
		return "", false
	}
	if format, ok := otherFormat(data); ok {
		s.at(0, 0).Errorf("this is %s, not a text file; save it as plain text", format)
		return "", false
	}
	if wide := utf16Of(data); wide != nil {
		if len(data)%2 != 0 {
			s.at(0, 0).Errorf("the file looks like UTF-16 but ends in half a character; save it as UTF-8")
			return "", false
		}
		var err error
		if data, err = wide.NewDecoder().Bytes(data); !s.at(0, 0).Check(err) {
			return "", false
		}
	}
	text := lineEndings.Replace(strings.TrimLeft(string(data), byteOrderMark))
	text = strings.TrimSuffix(text, "\x1a") // DOS marks the end of a file so
	if i := strings.IndexByte(text, 0); i >= 0 {
		s.offset(text, i).Errorf("this is not a text file, or its encoding is unknown; save it as UTF-8")
		return "", false
	}
	if utf8.ValidString(text) {
		return text, true
	}
	return s.decodeWindows(text)
}

// utf16Of returns the kind of UTF-16 that data starts in, or nil.
func utf16Of(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
		return nil
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// decodeWindows reads text that is not UTF-8 as Windows-1252. That is a guess,
// so it warns, and it refuses a file of which a part is UTF-8 after all.
func (s *source) decodeWindows(text string) (string, bool) {
	first, mixed := -1, false
	for i, r := range text {
		if r != utf8.RuneError {
			mixed = mixed || r >= utf8.RuneSelf
		} else if first < 0 && !strings.HasPrefix(text[i:], "\ufffd") {
			first = i
		}
	}
	place := s.offset(text, first)
	decoded, err := charmap.Windows1252.NewDecoder().String(text)
	if mixed || err != nil || strings.ContainsRune(decoded, utf8.RuneError) {
		place.Errorf("the byte %#x is not UTF-8; retype this character and save the file as UTF-8", text[first])
		return "", false
	}
	place.Warnf("the file is not UTF-8, so it is read as Windows-1252, where this character is %q",
		charmap.Windows1252.DecodeByte(text[first]))
	return decoded, true
}

// untab turns tabs, which YAML mostly forbids, into spaces. One that indents
// counts as two, the width of "- ", and any other as one. Where some lines are
// indented with tabs and some with spaces, the nesting would be a guess.
func (s *source) untab(text string) (string, bool) {
	if !strings.Contains(text, "\t") {
		return text, true
	}
	var out strings.Builder
	s.tabs = map[int]int{}
	number, firstTabbed, firstSpaced := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		rest := strings.TrimLeft(line, " \t")
		indent := line[:len(line)-len(rest)]
		tabs := strings.Count(indent, "\t")
		if indent != "" && rest != "" && rest[0] != '\n' && rest[0] != '#' {
			if tabs > 0 {
				s.tabs[number] = tabs
			}
			if tabs > 0 && firstTabbed == 0 {
				firstTabbed = number
			}
			if indent[0] != '\t' && firstSpaced == 0 {
				firstSpaced = number
			}
		}
		out.WriteString(strings.Repeat(" ", len(indent)+tabs))
		out.WriteString(strings.ReplaceAll(rest, "\t", " "))
	}
	if firstTabbed > 0 && firstSpaced > 0 && !s.isJSON {
		s.at(firstTabbed, 1).Errorf("this line is indented with a tab and line %d with spaces; use spaces throughout", firstSpaced)
		return "", false
	}
	return out.String(), true
}

// offset returns the place of the byte text[i].
func (s *source) offset(text string, i int) Place {
	before := text[:i]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return s.at(strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
}
