package serve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/narrate"
)

// protocolVersion rises only if a client that is right today could break.
const protocolVersion = 1

// A request is something asked of a server. One that fails changes nothing.
type request interface {
	// answer takes the player who sends the request, or "" for the GM.
	answer(ctx context.Context, s *server, player string) (Reply, error)
}

// A playersRequest is one of [OwnRequests] that a player may send. Any other is the GM's.
type playersRequest interface{ openToPlayers() }

func (infoRequest) openToPlayers()  {}
func (viewRequest) openToPlayers()  {}
func (legalRequest) openToPlayers() {}
func (replyRequest) openToPlayers() {}

// A RequestKind is the word in a request's "type", and the struct of its other fields.
type RequestKind struct {
	Word string
	Type reflect.Type
}

// OwnRequests are the requests that are not commands.
var OwnRequests = []RequestKind{
	{"info", reflect.TypeFor[infoRequest]()},
	{"start", reflect.TypeFor[startRequest]()},
	{"open", reflect.TypeFor[openRequest]()},
	{"save", reflect.TypeFor[saveRequest]()},
	{"view", reflect.TypeFor[viewRequest]()},
	{"legal", reflect.TypeFor[legalRequest]()},
	{"plans", reflect.TypeFor[plansRequest]()},
	{"reply", reflect.TypeFor[replyRequest]()},
	{"odds", reflect.TypeFor[oddsRequest]()},
	{"hint", reflect.TypeFor[hintRequest]()},
}

var errNoFight = refuse(codeNoFight, `there is no fight yet; send "start" or "open"`)

type commandRequest struct {
	command    encounter.Command
	ifRevision int
}

func (r commandRequest) answer(ctx context.Context, s *server, player string) (Reply, error) {
	if s.table == nil {
		return Reply{}, errNoFight
	}
	replies, err := s.table.Send(ctx, encounter.Request{Command: r.command, As: player, IfRevision: r.ifRevision})
	if err != nil {
		return Reply{}, err
	}
	s.last = replies
	return Reply{Reply: new(replies.For(player))}, nil
}

// A replyRequest asks for the reply to the last command that succeeded, with what the asker may know.
type replyRequest struct{}

func (replyRequest) answer(_ context.Context, s *server, player string) (Reply, error) {
	switch {
	case s.table == nil:
		return Reply{}, errNoFight
	case s.last == nil:
		return Reply{}, refuse(codeRefused, "no command has been given since the fight was started or opened")
	}
	return Reply{Reply: new(s.last.For(player))}, nil
}

// An infoRequest asks what this server can do.
type infoRequest struct{}

type serverInfo struct {
	// Protocol is its version, from "info". Additions leave it as it is.
	Protocol int `json:"protocol"`
	// Requests are all the types that this server knows, from "info".
	Requests []string `json:"requests"`
	// MaxLineBytes is the length of the longest request, from "info".
	MaxLineBytes int `json:"max_line_bytes"`
}

func (infoRequest) answer(_ context.Context, s *server, _ string) (Reply, error) {
	return Reply{Seed: s.seed, serverInfo: &serverInfo{protocolVersion, requestTypes(), s.lineLimit}}, nil
}

// A viewRequest asks how the fight stands.
type viewRequest struct{}

func (viewRequest) answer(_ context.Context, s *server, player string) (Reply, error) {
	if s.table == nil {
		return Reply{}, errNoFight
	}
	return Reply{View: new(s.table.ViewFor(player))}, nil
}

// A legalRequest asks for the actions that a combatant may take now.
type legalRequest struct {
	Who string `json:"who"` // the combatant's name
}

func (r legalRequest) answer(_ context.Context, s *server, player string) (Reply, error) {
	switch {
	case r.Who == "":
		return Reply{}, refuse(codeBadRequest, `legal needs "who"`)
	case s.table == nil:
		return Reply{}, errNoFight
	}
	actions, err := s.table.LegalFor(player, r.Who)
	return Reply{Actions: append([]encounter.Action{}, actions...)}, err
}

// A plansRequest asks what the tactics mean to do next.
type plansRequest struct{}

func (plansRequest) answer(_ context.Context, s *server, _ string) (Reply, error) {
	if s.table == nil {
		return Reply{}, errNoFight
	}
	return Reply{Plans: s.table.Plans()}, nil
}

// An oddsRequest asks how the fight will end if the tactics play on: exactly if that is
// quick, and otherwise by trials.
type oddsRequest struct{}

func (oddsRequest) answer(ctx context.Context, s *server, _ string) (Reply, error) {
	if s.table == nil {
		return Reply{}, errNoFight
	}
	odds, err := s.table.Forecast(ctx, encounter.SimOptions{})
	return Reply{Odds: odds}, err
}

// A hintRequest asks for a combatant's actions, or its answers to the waiting question,
// ranked by its side's chance to win.
type hintRequest struct {
	Who string `json:"who"` // the combatant's name
}

func (r hintRequest) answer(ctx context.Context, s *server, _ string) (Reply, error) {
	switch {
	case r.Who == "":
		return Reply{}, refuse(codeBadRequest, `hint needs "who"`)
	case s.table == nil:
		return Reply{}, errNoFight
	}
	hint, err := s.table.Hint(ctx, r.Who, encounter.HintOptions{})
	return Reply{Hint: hint}, err
}

// A startRequest sets up a fight from a file or from text, in place of any other.
type startRequest struct {
	// File is the path of an encounter in the server's folder.
	File string `json:"file,omitempty"`
	// Encounter is the text of one in YAML or JSON, or the object itself. It can read no file.
	Encounter *inlineText `json:"encounter,omitempty"`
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
	// Always gives standing answers, by topic, for every combatant that a person plays or
	// comes to play, such as {"invoke": "matters"}.
	Always map[string]string `json:"always,omitempty"`
	// Rights are what players may do besides playing their combatants.
	Rights encounter.PlayerRights `json:"rights,omitzero"`
	// Format is that of the narration in this fight's replies.
	Format *textFormat `json:"format,omitempty"`
}

func (r startRequest) answer(_ context.Context, s *server, _ string) (Reply, error) {
	if (r.File == "") == (r.Encounter == nil) {
		return Reply{}, refuse(codeBadRequest, `start needs either "file" or "encounter"`)
	}
	enc, err := r.load(s)
	if err != nil {
		return Reply{}, err
	}
	seed := cli.SeedFlag{Seed: cmp.Or((*dice.Seed)(r.Seed), s.seeds.Seed)}.SeedOrNew()
	return s.start(enc, encounter.TableOptions{Seed: seed, Dice: r.Dice, Players: r.Players, Always: r.Always, Rights: r.Rights}, r.Format)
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
		return loader.Parse(cmp.Or(r.Name, "encounter"), *r.Encounter)
	}
	name, err := s.folder.find(r.File)
	if err != nil {
		return nil, err
	}
	return loader.Load(s.folder, name)
}

func (s *server) start(enc *encounter.Encounter, options encounter.TableOptions, format *textFormat) (Reply, error) {
	table, err := enc.NewTable(options)
	if err != nil {
		return Reply{}, err
	}
	s.setTable(table, &options.Seed, format)
	return Reply{Seed: s.seed, Warnings: enc.Warnings(), View: new(table.View())}, nil
}

// setTable puts a fight in place of any other. Without a format it has the server's.
func (s *server) setTable(table *encounter.Table, seed *dice.Seed, format *textFormat) {
	table.Replace(s.table)
	table.SetFormat(narrate.Format(*cmp.Or(format, &s.format)))
	s.linter.SetSystem(table.Fight().System())
	s.table, s.seed, s.last = table, seed, nil
}

// A textFormat is a [narrate.Format] that is written as a word.
type textFormat narrate.Format

var formatWords = []string{narrate.Plain: "plain", narrate.ANSI: "ansi", narrate.Markdown: "markdown"}

func (f textFormat) MarshalText() ([]byte, error) {
	if int(f) >= len(formatWords) {
		return nil, fmt.Errorf("there is no format %d", f)
	}
	return []byte(formatWords[f]), nil
}

func (f *textFormat) UnmarshalText(word []byte) error {
	i := names.Index(formatWords, string(word))
	if i < 0 {
		return names.Unknown("format", string(word), formatWords)
	}
	*f = textFormat(i)
	return nil
}

// A givenSeed may be written 7.0, as it is by languages with one kind of number.
type givenSeed dice.Seed

func (s *givenSeed) UnmarshalJSON(data []byte) error {
	return (*dice.Seed)(s).UnmarshalJSON(bytes.TrimSuffix(data, []byte(".0")))
}

// inlineText is a document in a request: a string that holds it, or an object that is it.
type inlineText []byte

func (t *inlineText) UnmarshalJSON(data []byte) error {
	var text string
	switch {
	case data[0] == '{':
		*t = slices.Clone(data)
	case json.Unmarshal(data, &text) != nil:
		return errors.New("expected a string or an object")
	default:
		*t = inlineText(text)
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

// A saveRequest saves the fight: in the reply, or in a file.
type saveRequest struct {
	// File is a path in the server's folder. It may replace a save, but no other file.
	// Without it, the reply holds the save.
	File *string `json:"file,omitempty"`
}

func (r saveRequest) answer(_ context.Context, s *server, _ string) (Reply, error) {
	if s.table == nil {
		return Reply{}, errNoFight
	}
	if r.File != nil {
		return Reply{}, s.folder.save(*r.File, s.table)
	}
	data, err := s.table.Save()
	if err != nil {
		return Reply{}, err
	}
	// A sixteenth of the line is left for the rest of "open", such as mended rules.
	if save := string(data); longestQuoted(save) <= int64(s.lineLimit-s.lineLimit/16) {
		return Reply{Save: save}, nil
	}
	return Reply{}, refuse(codeTooLarge, `a save of %d bytes might not fit in the line that opens it; give a "file"`, len(data))
}

// longestQuoted returns the length of text as a JSON string, from an encoder
// that escapes all that any in common use does.
func longestQuoted(text string) int64 {
	length := int64(len(`""`))
	for _, r := range text {
		if r < ' ' || r > '~' || strings.ContainsRune("\"\\/<>&'+=`", r) {
			length += int64(len(`\u0000`) * utf16.RuneLen(r))
		} else {
			length++
		}
	}
	return length
}

// An openRequest goes on with a saved fight, in place of any other.
type openRequest struct {
	// File is the path of a save in the server's folder.
	File string `json:"file,omitempty"`
	// Save is the text that a "save" request gave, or a file's.
	Save string `json:"save,omitempty"`
	// Rules are scripts to add, or to take the place of the save's of the same name.
	Rules []scriptSource `json:"rules,omitempty"`
	// Without names scripts or rules to switch off.
	Without []string `json:"without,omitempty"`
	// Format is that of the narration in this fight's replies.
	Format *textFormat `json:"format,omitempty"`
}

func (r openRequest) answer(_ context.Context, s *server, _ string) (Reply, error) {
	if (r.File == "") == (r.Save == "") {
		return Reply{}, refuse(codeBadRequest, `open needs either "file" or "save"`)
	}
	data := []byte(r.Save)
	scripts, err := s.scripts(r.Rules)
	if err == nil && r.File != "" {
		_, data, err = s.folder.read(r.File, encounter.MaxSaveBytes)
	}
	if err != nil {
		return Reply{}, err
	}
	table, err := s.loader(scripts, r.Without).Open(data)
	if err != nil {
		return Reply{}, err
	}
	s.setTable(table, nil, r.Format)
	reply := Reply{Warnings: table.Warnings(), View: new(table.View())}
	if opening, ok := table.Opening(); ok {
		reply.Reply = &opening
	}
	return reply, nil
}

// A scriptSource is a Lua script of house rules: a File, or a Name and a Source.
type scriptSource struct {
	// File is its path in the server's folder.
	File string `json:"file,omitempty"`
	// Name is what errors and commands call it. For a file, it is the path unless given.
	Name string `json:"name,omitempty"`
	// Source is its text.
	Source *string `json:"source,omitempty"`
}

func (s *server) scripts(sources []scriptSource) (scripts []encounter.Script, err error) {
	if len(sources) > encounter.MaxScripts {
		return nil, refuse(codeBadRequest, `"rules" lists %d scripts; the limit is %d`, len(sources), encounter.MaxScripts)
	}
	for _, from := range sources {
		if err := checkFileName(from.Name); err != nil {
			return nil, err
		}
		switch {
		case from.File != "" && from.Source == nil:
			name, text, err := s.folder.read(from.File, encounter.MaxBytes)
			if err != nil {
				return nil, err
			}
			scripts = append(scripts, encounter.Script{Name: cmp.Or(from.Name, name), Source: string(text)})
		case from.File == "" && from.Source != nil && from.Name != "":
			scripts = append(scripts, encounter.Script{Name: from.Name, Source: *from.Source})
		default:
			return nil, refuse(codeBadRequest, `each of "rules" needs either "file", or "name" and "source"`)
		}
	}
	return scripts, nil
}

// checkFileName bounds what a request calls its text, which every problem repeats.
func checkFileName(name string) error {
	const longestPath = 4096
	if len(name) > longestPath {
		return refuse(codeTooLarge, `a "name" is %d bytes long; the limit is %d`, len(name), longestPath)
	}
	return nil
}

// loader returns the loader of one fight.
func (s *server) loader(rules []encounter.Script, without []string) encounter.Loader {
	s.linter = &cli.ScriptLinter{Host: lua.Host{Print: s.prints.add}, Warn: func(w encounter.Problems) { s.warnings = append(s.warnings, w...) }}
	return s.linter.Loader(rules, without)
}
