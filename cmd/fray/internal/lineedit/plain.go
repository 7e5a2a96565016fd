package lineedit

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// MaxLine is the longest line that [Plain] reads, in bytes.
const MaxLine = 64 << 10

// ErrTooLong is the error of a line over [MaxLine]. The next one can be read.
var ErrTooLong = fmt.Errorf("the line is too long; the limit is %d KiB", MaxLine>>10)

// Plain reads lines from a pipe or a file, in UTF-8 or, after a byte-order
// mark, UTF-16.
type Plain struct {
	in    *bufio.Reader
	begun bool
}

// NewPlain returns a reader of the lines of in.
func NewPlain(in io.Reader) *Plain { return &Plain{in: bufio.NewReaderSize(in, MaxLine+len("\r\n"))} }

// ReadLine returns the next line without its end, or [io.EOF].
func (p *Plain) ReadLine() (string, error) {
	if !p.begun {
		p.begun, p.in = true, Decoded(p.in)
	}
	line, more, err := p.in.ReadLine()
	if !more && len(line) <= MaxLine {
		if Unmarked(line) {
			return "", ErrUnmarked
		}
		return strings.TrimPrefix(string(line), "\ufeff"), err
	}
	for more && err == nil {
		_, more, err = p.in.ReadLine()
	}
	return "", ErrTooLong
}
