package main

import (
	"fmt"
	"io"
	"os"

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
	if _, err := loadRules(c.Rules, newDoubter(out, lua.Host{}).load); err != nil { // or every "start" would fail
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
		out.warn(s.takeWarnings())
		if err != nil {
			return err
		}
	}
	return s.run(in, out)
}

// begin sets the table with FILE, which may be anywhere.
func (c serveCommand) begin(s *server, out *console) (err error) {
	if !isSave(c.File) {
		v := variant{encounterArgument{c.File, c.rulesFlag}, c.changeFlags}
		enc, err := v.readWith(out, encounter.Loader{}, s.loadOnce())
		if err != nil {
			return err
		}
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
		s.loading.playing(s.table.Fight().System())
	}
	return err
}
