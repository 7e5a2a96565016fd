package lineedit

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

const end = "(end)"

func readLines(t *testing.T, n int, read func() (string, error)) (lines []string) {
	t.Helper()
	for range n {
		line, err := read()
		if errors.Is(err, io.EOF) {
			line = end
		} else if err != nil {
			line = err.Error()
		}
		lines = append(lines, line)
	}
	return lines
}

func TestKeysEditRecallCompleteAndEnd(t *testing.T) {
	const up, left = "\x1b[A", "\x1b[D"
	for keys, want := range map[string][]string{
		"j\t go\r":                           {"Jin go"},
		"j go" + left + left + left + "\t\r": {"Jin go"},
		"a\rb\rb\r\r" + up + up + "\r":       {"a", "b", "b", "", "a"},
		"oops\x03go\r":                       {"go"},
		"a\r\x03" + up + "\r":                {"a", end, "a"},
		"a\r\x04" + up + "\r":                {"a", end, "a"},
	} {
		var out strings.Builder
		k := newKeyboard(iotest.OneByteReader(strings.NewReader(keys)), &out, func(typed string) (string, string) {
			return strings.Replace(typed, "j", "Jin", 1), "options\n"
		})
		if got := readLines(t, len(want), func() (string, error) { return k.readLine("> ") }); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", keys, got, want)
		}
		if strings.Contains(keys, "\t") != strings.Contains(out.String(), "options\r\n") {
			t.Errorf("%q showed %q", keys, &out)
		}
	}
}

func TestPlainLinesAreReadHoweverTheyWereSaved(t *testing.T) {
	for _, text := range []string{"a\nb\n", "a\nb", "\ufeffa\r\nb\r\n", "\xff\xfea\x00\r\x00\n\x00b\x00", "\xfe\xff\x00a\x00\n\x00b"} {
		if got := readLines(t, 3, NewPlain(strings.NewReader(text)).ReadLine); !slices.Equal(got, []string{"a", "b", end}) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestALineThatIsTooLongIsSkippedWhole(t *testing.T) {
	for _, over := range []int{1, 2, 3 * MaxLine} {
		in := NewPlain(strings.NewReader(strings.Repeat("x", MaxLine+over) + "\ngo\n"))
		if got := readLines(t, 3, in.ReadLine); !slices.Equal(got, []string{ErrTooLong.Error(), "go", end}) {
			t.Errorf("%d over: got %.20q", over, got)
		}
	}
}
