package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// maxLineBytes bounds a request. It leaves room for the save of a large fight.
const maxLineBytes = 64 << 20

// A lineReader reads lines of any length, and holds no more than its limit.
type lineReader struct {
	in    *bufio.Reader
	limit int
}

// next returns a line without its ending or a byte-order mark. Of one that is
// longer than the limit it returns the start, and whole is false. After the
// last line, which needs no ending, the error is io.EOF.
func (r lineReader) next() (line []byte, whole bool, err error) {
	const mark, ending = "\ufeff", "\r\n"
	room := len(mark) + r.limit + len(ending) + 1
	var pieces [][]byte // joined once, as a growing slice would leave copies behind
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var piece []byte
		piece, err = r.in.ReadSlice('\n')
		if piece = piece[:min(len(piece), room)]; len(piece) > 0 {
			pieces, room = append(pieces, bytes.Clone(piece)), room-len(piece)
		}
	}
	if err != nil && (pieces == nil || !errors.Is(err, io.EOF)) {
		return nil, false, err
	}
	if room == 0 {
		return bytes.TrimPrefix(pieces[0], []byte(mark)), false, nil
	}
	line = bytes.TrimPrefix(bytes.Join(pieces, nil), []byte(mark))
	line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
	return line, len(line) <= r.limit, nil
}
