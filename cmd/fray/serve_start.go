package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
)

// A startRequest sets up a fight from a file or from text, in place of any other.
type startRequest struct {
	// File is the path of an encounter in the server's folder.
	File string `json:"file,omitempty"`
	// Encounter is the text of one in YAML or JSON, or the object itself. It can read no file.
	Encounter inlineText `json:"encounter,omitempty"`
	// Name is what problems call Encounter.
	Name string `json:"name,omitempty"`
	// Seed chooses the dice. Without it, one is picked and reported.
	Seed *givenSeed `json:"seed,omitempty"`
	// Rules are scripts of house rules, after the encounter's own and the server's.
	Rules []scriptSource `json:"rules,omitempty"`
	// Without names scripts that the encounter lists, to leave them out.
	Without []string `json:"without,omitempty"`
	// Options take the place of the encounter's, such as {"ties": "hit"}.
	Options map[string]optionValue `json:"options,omitempty"`
	// Dice says whose rolls are asked for: nobody's, everyone's or the players'.
	Dice encounter.DiceMode `json:"dice,omitempty"`
	// Players gives the person who plays each combatant, by the combatant's name.
	// The tactics play the rest.
	Players map[string]string `json:"players,omitempty"`
}

func (startRequest) requestType() string { return "start" }

func (r startRequest) answer(s *server) (serveReply, error) {
	if (r.File == "") == (r.Encounter == nil) {
		return serveReply{}, refuse(codeBadRequest, `start needs either "file" or "encounter"`)
	}
	enc, err := r.load(s)
	if err != nil {
		return serveReply{}, err
	}
	seed := seedFlag{cmp.Or((*dice.Seed)(r.Seed), s.seeds.Seed)}.seed()
	return s.start(enc, encounter.TableOptions{Seed: seed, Dice: r.Dice, Players: r.Players})
}

func (r startRequest) load(s *server) (*encounter.Encounter, error) {
	if len(r.Options) > maxRequestFields {
		return nil, refuse(codeTooLarge, `"options" has %d; the limit is %d`, len(r.Options), maxRequestFields)
	}
	scripts, err := s.scripts(r.Rules)
	if err = cmp.Or(err, checkFileName(r.Name)); err != nil {
		return nil, err
	}
	loader := s.loader(slices.Concat(s.rules, scripts), r.Without)
	for _, name := range slices.Sorted(maps.Keys(r.Options)) {
		loader.Options = append(loader.Options, encounter.Option{Name: name, Value: string(r.Options[name])})
	}
	if r.File == "" {
		return loader.Parse(cmp.Or(r.Name, "encounter"), r.Encounter)
	}
	name, err := s.folder.find(r.File)
	if err != nil {
		return nil, err
	}
	return loader.Load(s.folder, name)
}

func (s *server) start(enc *encounter.Encounter, options encounter.TableOptions) (serveReply, error) {
	table, err := enc.NewTable(options)
	if err != nil {
		return serveReply{}, err
	}
	table.Replace(s.table)
	s.loading.playing(enc.System())
	s.table, s.seed = table, &options.Seed
	return serveReply{Seed: s.seed, Warnings: enc.Warnings(), View: new(table.View())}, nil
}

// A givenSeed may be written 7.0, as it is by languages with one kind of number.
type givenSeed dice.Seed

func (s *givenSeed) UnmarshalJSON(data []byte) error {
	return (*dice.Seed)(s).UnmarshalJSON(bytes.TrimSuffix(data, []byte(".0")))
}

// inlineText is a document in a request: a string that holds it, or an object that is it.
type inlineText []byte

func (t *inlineText) UnmarshalJSON(data []byte) error {
	var text *string
	switch {
	case data[0] == '{':
		*t = slices.Clone(data)
	case json.Unmarshal(data, &text) != nil:
		return errors.New("expected a string or an object")
	case text != nil:
		*t = inlineText(*text)
	}
	return nil
}

// An optionValue is a word, a number or a boolean, as a file would spell it.
type optionValue string

func (v *optionValue) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(v))
	case '{', '[', 'n':
		return errors.New("an option is a string, a number or a boolean")
	}
	*v = optionValue(data)
	return nil
}
