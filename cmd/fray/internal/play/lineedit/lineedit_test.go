package lineedit

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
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

func TestUTF16WithNoMarkIsRefused(t *testing.T) {
	for _, text := range []string{"g\x00o\x00", "\x00g\x00o"} {
		if got := readLines(t, 2, NewPlain(strings.NewReader(text)).ReadLine); !slices.Equal(got, []string{ErrNotText.Error(), end}) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
