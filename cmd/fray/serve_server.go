package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/text"
)

// A server answers requests about one fight at a time.
type server struct {
	folder    *servedFolder      // nil if requests may reach no file
	rules     []encounter.Script // for every fight that it starts
	seeds     seedFlag
	lineLimit int

	table  *encounter.Table // nil until there is a fight
	seed   *dice.Seed       // the table's, unless it came from a save
	prints printLog
	// loading serves the fight whose scripts were last read.
	loading *doubter
	// warnings are those of the scripts that were loaded since the last reply.
	warnings encounter.Problems
}

// run replies to each line, until the input ends or a reply cannot be written.
func (s *server) run(in io.Reader, out *console) error {
	lines := lineReader{bufio.NewReader(text.NewReader(in)), s.lineLimit}
	for {
		line, whole, err := lines.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot read a request: %w", err)
		}
		if err := writeReply(out, s.answer(line, whole)); err != nil {
			return err
		}
	}
}

func (s *server) answer(line []byte, whole bool) (reply serveReply) {
	e, err := readEnvelope(line)
	if !whole {
		err = refuse(codeTooLarge, "the line is too long; the limit is %d bytes", s.lineLimit)
	}
	var request serveRequest
	if err == nil {
		request, err = e.request()
	}
	if err == nil {
		reply, err = request.answer(s)
	}
	if err != nil {
		reply = serveReply{Error: refusalOf(err)}
	}
	reply.ID, reply.OK, reply.Prints = e.id, err == nil, s.prints.take()
	reply.Warnings = distinct(append(reply.Warnings, s.takeWarnings()...))
	return reply
}

func (s *server) takeWarnings() (taken encounter.Problems) {
	taken, s.warnings = s.warnings, nil
	return taken
}

// otherBreaks escapes what some readers of lines take for the end of one.
var otherBreaks = strings.NewReplacer("\u0085", `\u0085`, "\u2028", `\u2028`, "\u2029", `\u2029`)

func writeReply(out *console, reply serveReply) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(reply); err != nil {
		return err
	}
	if _, err := otherBreaks.WriteString(out, line.String()); err != nil {
		return err
	}
	return out.Flush()
}
