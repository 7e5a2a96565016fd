package text

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

const clean = "Zoë 🎲\r\nb"

func wide(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesAndStreamsReadAlike(t *testing.T) {
	for saved, want := range map[string]string{
		clean: clean, "\ufeff" + clean: clean,
		wide(binary.LittleEndian, "\ufeff"+clean): clean,
		wide(binary.BigEndian, "\ufeff"+clean):    clean,

		"": "", "a": "a", "\ufeff": "", "\xff": "\xff", "ａ": "ａ", "ab\ufffd": "ab\ufffd",
		"Zo\xeb": "Zo\xeb", "\ufeffZo\xeb": "Zo\xeb",
	} {
		if got, err := Decode([]byte(saved)); string(got) != want || err != nil {
			t.Errorf("the file %q is %q, %v", saved, got, err)
		}
		if got, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(saved)))); string(got) != want || err != nil {
			t.Errorf("the stream %q is %q, %v", saved, got, err)
		}
	}
}

func TestAFileNeedsNoMarkAndMayHaveSeveral(t *testing.T) {
	for _, saved := range []string{
		wide(binary.LittleEndian, clean), wide(binary.BigEndian, clean), "\ufeff\ufeff" + clean + "\x1a",
		wide(binary.LittleEndian, "\ufeff\ufeff"+clean+"\x1a"),
	} {
		if got, err := Decode([]byte(saved)); string(got) != clean || err != nil {
			t.Errorf("%q is %q, %v", saved, got, err)
		}
	}
}

func TestWhatIsNoTextIsNamed(t *testing.T) {
	for saved, want := range map[string]string{
		"\xff\xfea\x00:": "half a character", "\x00a\x00": "half a character",
		"\xff\xfe\x00\x00a\x00\x00\x00": "encoding is unknown", "\x00\x00\xfe\xff\x00\x00\x00a": "encoding is unknown",
		`{\rtf1\ansi a}`: "rich text", "PK\x03\x04\x14\x00": "Word", "\xd0\xcf\x11\xe0\xa1": "Word",
		"%PDF-1.7": "PDF", "\ufeff\n<!doctype html>": "web page",
	} {
		if _, err := Decode([]byte(saved)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}

func TestAShortFirstLineIsNotHeldUp(t *testing.T) {
	for line, want := range map[string]string{"\n": "\n", "y\n": "y\n", "\ufeff\n": "\n", "\xff\xfe\n\x00": "\n"} {
		in := iotest.TimeoutReader(strings.NewReader(line)) // a second read fails, where a pipe would wait
		got := make([]byte, 8)
		if n, err := NewReader(in).Read(got); string(got[:n]) != want || err != nil {
			t.Errorf("%q is %q, %v", line, got[:n], err)
		}
		if _, err := in.Read(got); errors.Is(err, io.EOF) {
			t.Errorf("after %q, the reader waited for more", line)
		}
	}
}

func TestWindows1252IsAllOrNothing(t *testing.T) {
	if got, ok := FromWindows1252("Zo\xeb\x92s"); got != "Zoë’s" || !ok {
		t.Errorf("got %q, %t", got, ok)
	}
	for _, saved := range []string{"Zoë Zo\xeb", "\x81"} {
		if got, ok := FromWindows1252(saved); ok {
			t.Errorf("%q is read as %q", saved, got)
		}
	}
}
