package yamldoc

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func wide(order binary.AppendByteOrder, text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestEveryEncodingAndLineEndingReadsAsTheCleanFile(t *testing.T) {
	const clean = "a:\n  - b: Zoë\n    c: 1\n"
	for _, text := range []string{
		clean,
		"\ufeff" + clean,
		strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, " ", "\u00a0"),
		wide(binary.LittleEndian, "\ufeff"+clean),
		wide(binary.BigEndian, "\ufeff"+clean),
		wide(binary.LittleEndian, clean),
		wide(binary.BigEndian, clean),
		"a:\n\t- b: Zoë\n\t  c: 1\n",
		"a:\n\t-\tb:\tZoë\n\t\tc: 1\t# note\n\t\n",
	} {
		reads(t, text, `{"a":[{"b":"Zoë","c":1}]}`)
	}
}

func TestWindows1252IsReadWithAWarning(t *testing.T) {
	var r Report
	got := string(r.Parse("f", []byte("a: 1\nb: Zo\xeb\x92s")).JSON())
	if got != `{"a":1,"b":"Zoë’s"}` || r.Errors() != 0 || !strings.HasPrefix(listed(&r), "2:6: the file is not UTF-8") {
		t.Errorf("got %s with %q", got, listed(&r))
	}
}

func TestAFileWhoseReadingWouldBeAGuessIsRefused(t *testing.T) {
	refuses(t, "a: Zoë\nb: Zo\xeb", "2:6: the byte 0xeb is not UTF-8")
	refuses(t, "\x89PNG\x00\x00", "not a text file")
	refuses(t, "\xff\xfea\x00:", "half a character")
	refuses(t, "a:\n    b: 1\n\tc: 2\n", "3:1: this line is indented with a tab and line 2 with spaces")
}

func TestAFileOfAnotherFormatIsCalledByItsName(t *testing.T) {
	refuses(t, `{\rtf1\ansi{\fonttbl{\f0 Courier;}} system: fate\par}`, "rich text (RTF)")
	refuses(t, "PK\x03\x04\x14\x00", "a Word document")
	refuses(t, "\xd0\xcf\x11\xe0\xa1\xb1", "a Word document")
	refuses(t, "%PDF-1.7\n", "a PDF")
	refuses(t, "\n\n<!doctype html>\n<html>", "a web page")
	reads(t, "PK: <html>", `{"PK":"\u003chtml\u003e"}`)
}

func TestATabIsOneColumnInAMessage(t *testing.T) {
	refuses(t, "a:\n\tb:\n\t\tc: *x\n", "3:6: no anchor")
}
