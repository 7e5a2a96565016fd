// Package serve is "fray serve": it reads a request in JSON from each line, and
// writes a line in reply. docs/protocol.md describes the protocol.
package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// Command is "fray serve".
type Command struct {
	File string `arg:"" optional:"" help:"An encounter to start, or a save to open, before the first request."`
	cli.RulesFlag
	cli.ChangeFlags
	cli.SeedFlag
	Dir     string        `placeholder:"FOLDER" xor:"files" help:"Let requests read and save in this folder and below it, in place of the current one."`
	NoFiles bool          `xor:"files" help:"Let requests reach no file."`
	Format  textFormat    `placeholder:"FORMAT" help:"Narrate in plain (the default), ansi or markdown."`
	Timeout time.Duration `placeholder:"TIME" help:"Refuse a command, odds or a hint that takes longer than this, such as 2s."`
}

// Help is what --help adds to the list of flags.
func (Command) Help() string {
	return `Each line of standard input is a JSON request, and gets one line of JSON in reply.
--seed and --rules hold for FILE and for every "start" request; --set and --without
only for FILE. The protocol is in docs/protocol.md.

Example:

  fray example duel
  echo '{"id":1,"type":"step"}' | fray serve duel.yaml`
}

// Run is called by the parser of arguments.
func (c Command) Run(out *cli.Console) error { return c.serve(os.Stdin, out) }

func (c Command) serve(in io.Reader, out *cli.Console) error {
	if c.File == "" && len(c.Set)+len(c.Without) > 0 {
		return cli.UsageError(`--set and --without change FILE; a "start" request has "options" and "without"`)
	}
	if c.Timeout < 0 {
		return cli.UsageError("--timeout cannot be below 0")
	}
	s := &server{seeds: c.SeedFlag, format: c.Format, timeout: c.Timeout, lineLimit: maxLineBytes}
	var problems encounter.Problems
	if s.rules, problems = cli.ReadScripts(c.Rules); problems != nil {
		return problems
	}
	if _, err := cli.LoadRules(c.Rules, cli.NewScriptLinter(out, lua.Host{}).Load); err != nil { // or every "start" would fail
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
			out.Aside(line)
		}
		out.Warn(s.warnings)
		s.warnings = nil
		if err != nil {
			return err
		}
	}
	return s.run(in, out)
}

// begin sets the table with FILE, which may be anywhere.
func (c Command) begin(s *server, out *cli.Console) error {
	if !cli.IsSave(c.File) {
		v := cli.Variant{File: c.File, RulesFlag: c.RulesFlag, ChangeFlags: c.ChangeFlags}
		loader := s.loader(nil, nil)
		enc, err := v.Load(loader, s.linter.Load)
		if err != nil {
			return err
		}
		out.Warn(enc.Warnings())
		if _, err = s.start(enc, encounter.TableOptions{Seed: c.SeedOrNew()}, nil); err == nil {
			fmt.Fprintf(out.Stderr, "Repeat this fight with --seed %v\n", *s.seed)
		}
		return err
	}
	if c.Seed != nil || c.Set != nil {
		return cli.UsageError("a save has its own dice and options; leave out --seed and --set")
	}
	table, err := s.loader(s.rules, c.Without).OpenFile(c.File)
	if err == nil {
		out.Warn(table.Warnings())
		s.setTable(table, nil, nil)
	}
	return err
}

// A server answers requests about one fight at a time.
type server struct {
	folder    *servedFolder      // nil if requests may reach no file
	rules     []encounter.Script // for every fight that it starts
	seeds     cli.SeedFlag
	format    textFormat
	timeout   time.Duration // of one request, or 0 for none
	lineLimit int

	table  *encounter.Table   // nil until there is a fight
	seed   *dice.Seed         // the table's, unless it came from a save
	last   *encounter.Replies // to the table's last command, if it has had one
	prints printLog
	// linter serves the fight whose scripts were last read.
	linter *cli.ScriptLinter
	// warnings have arisen since the GM's last reply.
	warnings encounter.Problems
}

// run replies to each line, until the input ends or a reply cannot be written.
func (s *server) run(in io.Reader, out *cli.Console) error {
	lines := cli.NewLineReader(in, s.lineLimit)
	for {
		line, whole, err := lines.Next()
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

func (s *server) answer(line []byte, whole bool) (reply Reply) {
	e, err := readEnvelope(line)
	if !whole {
		err = refuse(codeTooLarge, "the line is too long; the limit is %d bytes", s.lineLimit)
	}
	var r request
	if err == nil {
		r, err = e.request()
	}
	// A request that was not understood may be a player's, with "as" misspelled or unread.
	byGM := err == nil && e.as == ""
	if err == nil {
		reply, err = s.carryOut(r, e.as)
	}
	if err != nil {
		reply = Reply{Error: refusalOf(err)}
	}
	if reply.ID, reply.OK = e.id, err == nil; !byGM {
		return reply.forPlayer()
	}
	reply.Prints = s.prints.take()
	reply.Warnings, s.warnings = cli.Distinct(append(reply.Warnings, s.warnings...)), nil
	return reply
}

// carryOut answers a request within the server's time.
func (s *server) carryOut(r request, player string) (Reply, error) {
	ctx := context.Background()
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.timeout)
		defer cancel()
	}
	reply, err := r.answer(ctx, s, player)
	if failure, inRule := errors.AsType[*rules.HookError](err); inRule && player != "" {
		s.keepFailure(player, failure)
	}
	return reply, err
}

// maxKeptFailures bounds the warnings that players' requests can pile up for the GM.
const maxKeptFailures = 100

// keepFailure notes for the GM's next reply why a player's request failed in a rule.
func (s *server) keepFailure(player string, failure *rules.HookError) {
	warning := encounter.Problem{Message: fmt.Sprintf("a request of %.80q failed: %v", player, failure), Warning: true}
	if at, ok := errors.AsType[*lua.Error](failure); ok {
		warning.File, warning.Line = at.File, at.Line
	}
	if len(s.warnings) < maxKeptFailures {
		s.warnings = cli.Distinct(append(s.warnings, warning))
	}
}

// otherBreaks escapes what some readers of lines take for the end of one.
var otherBreaks = strings.NewReplacer("\u0085", `\u0085`, "\u2028", `\u2028`, "\u2029", `\u2029`)

func writeReply(out *cli.Console, reply Reply) error {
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

// maxLineBytes bounds a request. It leaves room for the save of a large fight.
const maxLineBytes = 64 << 20

// maxPrintBytes bounds the prints of one reply.
const maxPrintBytes = 1 << 20

// A printLog keeps what scripts print for the GM's next reply.
type printLog struct {
	lines          []string
	bytes, dropped int
}

func (p *printLog) add(line string) {
	if size := len(line) + len(`"",`); p.dropped == 0 && p.bytes+size <= maxPrintBytes {
		p.lines, p.bytes = append(p.lines, line), p.bytes+size
	} else {
		p.dropped++
	}
}

func (p *printLog) take() []string {
	lines := p.lines
	if p.dropped > 0 {
		lines = append(lines, fmt.Sprintf("(the limit is %d MiB of prints; lines left out: %d)", maxPrintBytes>>20, p.dropped))
	}
	*p = printLog{}
	return lines
}
