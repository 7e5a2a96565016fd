package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

type serveCommand struct {
	File string `arg:"" optional:"" help:"An encounter to start, or a save to open, before the first request."`
	rulesFlag
	changeFlags
	seedFlag
	Dir     string `placeholder:"FOLDER" xor:"files" help:"Let requests read and save in this folder and below it, in place of the current one."`
	NoFiles bool   `xor:"files" help:"Let requests reach no file."`
}

func (serveCommand) Help() string {
	return `Each line of standard input is a JSON request, and gets one line of JSON in reply.
--seed and --rules hold for FILE and for every "start" request; --set and --without
only for FILE. The protocol is in docs/protocol.md.

Example:

  fray example duel
  echo '{"id":1,"type":"step"}' | fray serve duel.yaml`
}

func (c serveCommand) Run(out *console) error { return c.serve(os.Stdin, out) }

func (c serveCommand) serve(in io.Reader, out *console) error {
	if c.File == "" && len(c.Set)+len(c.Without) > 0 {
		return usageError(`--set and --without change FILE; a "start" request has "options" and "without"`)
	}
	s := &server{seeds: c.seedFlag, lineLimit: maxLineBytes}
	var problems encounter.Problems
	if s.rules, problems = readScripts(c.Rules); problems != nil {
		return problems
	}
	if _, err := loadRules(c.Rules, lua.Load); err != nil { // or every "start" would fail
		return err
	}
	if !c.NoFiles {
		var err error
		if s.folder, err = openServedFolder(c.Dir); err != nil {
			return err
		}
		defer s.folder.root.Close() //nolint:errcheck // it holds nothing to lose
	}
	if c.File != "" {
		err := c.begin(s, out)
		for _, line := range s.prints.take() {
			out.aside(line)
		}
		if err != nil {
			return err
		}
	}
	return s.run(in, out)
}

// begin sets the table with FILE, which may be anywhere.
func (c serveCommand) begin(s *server, out *console) (err error) {
	if !isSave(c.File) {
		loader := encounter.Loader{Without: c.Without}
		for _, each := range c.Set {
			loader.Options = append(loader.Options, each.Option)
		}
		enc, err := encounterArgument{c.File, c.rulesFlag}.loadWith(loader, s.loadOnce())
		if err != nil {
			return err
		}
		out.warn(enc.Warnings())
		if _, err = s.start(enc, encounter.TableOptions{Seed: c.seed()}); err == nil {
			fmt.Fprintf(out.stderr, "Repeat this fight with --seed %v\n", *s.seed)
		}
		return err
	}
	if c.Seed != nil || c.Set != nil {
		return usageError("a save has its own dice and options; leave out --seed and --set")
	}
	if s.table, err = s.loader(s.rules, c.Without).OpenFile(c.File); err == nil {
		out.warn(s.table.Warnings())
	}
	return err
}

// A server answers requests about one fight at a time.
type server struct {
	folder    *servedFolder      // nil if requests may reach no file
	rules     []encounter.Script // for every fight that it starts
	seeds     seedFlag
	lineLimit int

	table  *encounter.Table // nil until there is a fight
	seed   *dice.Seed       // the table's, unless it came from a save
	prints printLog
}

// run replies to each line, until the input ends or a reply cannot be written.
func (s *server) run(in io.Reader, out *console) error {
	lines := lineReader{bufio.NewReader(in), s.lineLimit}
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
	return reply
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
