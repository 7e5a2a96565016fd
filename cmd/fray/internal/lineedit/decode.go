package lineedit

import (
	"bufio"
	"bytes"
	"errors"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrUnmarked is the error of a line for which [Unmarked] holds.
var ErrUnmarked = errors.New("the line looks like UTF-16 with no byte-order mark; send UTF-8")

// Decoded returns in as UTF-8, if it begins with the byte-order mark of UTF-16.
// It waits for one byte only, so that a short line is not held up.
func Decoded(in *bufio.Reader) *bufio.Reader {
	if first, err := in.Peek(1); err == nil && first[0] >= 0xfe {
		return bufio.NewReaderSize(transform.NewReader(in, unicode.BOMOverride(encoding.Nop.NewDecoder())), in.Size())
	}
	return in
}

// Unmarked reports whether a line begins as UTF-16 does when it is read as UTF-8.
func Unmarked(line []byte) bool { return bytes.IndexByte(line[:min(len(line), 4)], 0) >= 0 }
