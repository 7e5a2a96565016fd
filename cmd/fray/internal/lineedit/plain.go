package lineedit

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/frayrpg/fray/internal/text"
)

// MaxLine is the longest line that [Plain] reads, in bytes.
const MaxLine = 64 << 10

// ErrTooLong is the error of a line over [MaxLine]. The next one can be read.
var ErrTooLong = fmt.Errorf("the line is too long; the limit is %d KiB", MaxLine>>10)

// ErrNotText is the error of a line that holds a NUL. The next one can be read.
var ErrNotText = errors.New("the line is not text in UTF-8, or in UTF-16 with a byte-order mark")

// Plain reads lines from a pipe or a file, in UTF-8 or, after a byte-order
// mark, UTF-16.
type Plain struct{ in *bufio.Reader }

// NewPlain returns a reader of the lines of in.
func NewPlain(in io.Reader) *Plain {
	return &Plain{bufio.NewReaderSize(text.NewReader(in), MaxLine+len("\r\n"))}
}

// ReadLine returns the next line without its end, or [io.EOF].
func (p *Plain) ReadLine() (string, error) {
	line, more, err := p.in.ReadLine()
	if !more && len(line) <= MaxLine {
		if bytes.IndexByte(line, 0) >= 0 {
			return "", ErrNotText
		}
		return strings.TrimPrefix(string(line), "\ufeff"), err // files that were joined each bring a mark
	}
	for more && err == nil {
		_, more, err = p.in.ReadLine()
	}
	return "", ErrTooLong
}
