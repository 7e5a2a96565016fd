package api

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
)

// The stubs take their comments from Go's, with each name as a script writes it.

var (
	docLink = regexp.MustCompile(`\[\*?([\w./]*[A-Z][\w.]*)\]`)
	// capitalized matches what may be a Go name, and a text in quotes, which is none.
	capitalized = regexp.MustCompile(`"[^"]*"|Armor Use|\b(?:[a-z]+\.)?[A-Z]\w*(?:\.[A-Z]\w*)*`)
	// surelyGo matches what cannot be English: two capitals in a word, or a dot.
	surelyGo    = regexp.MustCompile(`\b[A-Z][a-z]+[A-Z]\w*|\b\w+\.[A-Z]\w*`)
	goOnly      = regexp.MustCompile(`goroutine|zero value|plain value|numbered from 0|JSON form|\w\{|\b(Source|Hand)\b|nil \*|returns no error`)
	hookName    = regexp.MustCompile(`\b[A-Z]\w+ hook`)
	call        = regexp.MustCompile("`" + `(\([^)]*\))`)
	goAside     = regexp.MustCompile(`; else write new\(\w+\)`)
	sentenceEnd = regexp.MustCompile(`([a-zA-Z0-9")]{2}\.|\b[a-z0-9]\.) ([A-Za-z"])`)
)

// gameWords are also Go names, but in a comment they are the rules' own words.
var gameWords = []string{
	"Morale", "Combat", "Force", "Dodge", "Strength", "Dexterity", "Constitution", "Fortitude", "Scale", "Armor", "Fudge",
}

// learnNames notes what scripts call each Go name that they have.
func (s *stubs) learnNames() {
	s.inLua = map[string]string{}
	for name := range counterparts() {
		s.inLua[name] = "`" + bridge.Snake(lastPart(name)) + "`"
	}
	for _, c := range schema().Classes {
		for name := range c.Omit {
			delete(s.inLua, typeName(c.Type)+"."+name)
		}
		s.learnType(c.Type)
	}
	for _, t := range s.named {
		s.learnType(t)
		if t.Kind() == reflect.Struct {
			for _, k := range bridge.KeysOf(t) {
				s.inLua[typeName(k.Owner)+"."+k.Field.Name] = "`" + k.Name + "`"
			}
		}
	}
	for name, d := range s.declared {
		if i := slices.IndexFunc(s.named, func(t reflect.Type) bool { return typeName(t) == d.of && bridge.IsWord(t) }); i >= 0 {
			s.inLua[name] = wordFor(lastPart(name), wordsOf(s.named[i]))
		} else if d.literal != "" && !surelyGo.MatchString(d.literal) && !strings.ContainsAny(d.literal, "<(") && !strings.Contains(d.literal, "iota") {
			s.inLua[name] = d.literal
		}
	}
}

// learnType has a type called by its words, and an event by its type in quotes.
func (s *stubs) learnType(t reflect.Type) {
	name := typeName(t)
	s.inLua[name] = strings.ReplaceAll(bridge.Snake(lastPart(name)), "_", " ")
	if event, ok := reflect.Zero(t).Interface().(interface{ EventType() string }); ok {
		s.inLua[name] = `"` + event.EventType() + `" event`
	}
}

func lastPart(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// wordFor returns the longest of the words that a constant's name ends in, after
// its option if it starts with one: ManeuversBanked is maneuvers = "banked".
func wordFor(constant string, words []string) (spelled string) {
	for i := len(constant) - 1; i >= 0; i-- {
		for _, word := range words {
			if names.Equal(constant[i:], strings.Trim(word, `"`)) {
				if spelled = word; i > 0 {
					spelled = "`" + bridge.Snake(constant[:i]) + " = " + word + "`"
				}
			}
		}
	}
	return spelled
}

// doc returns a declaration's comment on one line, without the sentences that
// are only for Go. One that starts with its Go name starts with luaName instead.
func (s *stubs) doc(name, luaName string) string {
	text := docLink.ReplaceAllString(strings.Join(strings.Fields(s.declared[name].doc), " "), "$1")
	if rest, ok := strings.CutPrefix(text, lastPart(name)+" "); ok && luaName != "" {
		text = "`" + luaName + "` " + rest
	} else if ok && strings.HasSuffix(s.inLua[name], " event") {
		text = "The " + s.inLua[name] + " " + rest
	}
	var kept []string
	for sentence := range strings.SplitSeq(sentenceEnd.ReplaceAllString(goAside.ReplaceAllString(text, ""), "$1\n$2"), "\n") {
		if spelled := s.translate(name, sentence); !goOnly.MatchString(sentence) && !surelyGo.MatchString(spelled) {
			kept = append(kept, spelled)
		}
	}
	return strings.Join(kept, " ")
}

// translate rewrites the Go names in a sentence of a declaration's comment.
func (s *stubs) translate(declared, sentence string) string {
	parts := strings.SplitN(declared, ".", 3)
	pkg, owner := parts[0]+".", strings.Join(parts[:min(2, len(parts))], ".")
	scopes := []string{"", owner + ".", "rules." + lastPart(owner) + ".", pkg, "rules.", "rules.Combatant."}
	if declared == owner {
		scopes = slices.Insert(scopes, 0, pkg) // a type's comment speaks of other types
	}
	sentence = hookName.ReplaceAllStringFunc(sentence, func(hook string) string {
		name, rest, _ := strings.Cut(hook, " ")
		return `"` + bridge.Snake(name) + `" ` + rest
	})
	spelled := capitalized.ReplaceAllStringFunc(sentence, func(word string) string {
		if !surelyGo.MatchString(word) && (strings.HasPrefix(sentence, word) || slices.Contains(gameWords, word)) {
			return word
		}
		for _, scope := range scopes {
			found := s.inLua[scope+word]
			if of, member, dotted := strings.Cut(word, "."); dotted && member == lastPart(declared) && found != "" {
				return "a " + strings.ToLower(of) + "'s " + found
			} else if found != "" {
				return found
			}
		}
		return word
	})
	if first, rest, _ := strings.Cut(spelled, " "); !strings.HasPrefix(sentence, first) && first[0] >= 'a' {
		return "The " + first + " " + rest
	}
	return call.ReplaceAllString(spelled, "$1`")
}

func TestScriptWritersAreShownNoGoNames(t *testing.T) {
	constants := regexp.MustCompile(`\b[A-Z][a-z]+[A-Z]\w*`)
	for _, c := range []struct{ path, text string }{
		{"../../stubs/fray.lua", `(?m)^---[^@|].*|# .*`},
		{"../../stubs/rules.lua", `(?m)^---[^@|].*`},
		{"../../../docs/lua-reference.md", `.+`},
	} {
		data, err := os.ReadFile(c.path)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range regexp.MustCompile(c.text).FindAllString(string(data), -1) {
			if name := constants.FindString(line); name != "" {
				t.Errorf("%s speaks of %s: %s", c.path, name, line)
			}
		}
	}
	if got := wordFor("ManeuversBanked", []string{`"degrees"`, `"banked"`}); got != "`maneuvers = \"banked\"`" {
		t.Errorf("an option's constant reads %s", got)
	}
}
