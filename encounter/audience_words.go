package encounter

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frayrpg/fray/rules"
)

// somePower is what a hidden combatant's power is called.
const somePower = "a power"

// A rewording is what an audience is told in place of a name.
type rewording struct{ name, told string }

// rewordings takes out the names of powers that only others' hidden combatants have, which rules
// put in the names of effects, in causes and in prompts. A name that the audience knows for
// something else stands for itself. The longest come first, and it is nil if none is secret.
func (a *audience) rewordings() []rewording {
	told := map[string]string{}
	for name, c := range a.cast {
		known := []string{name, c.side}
		if !a.keepsSecrets(name) {
			known = slices.Concat(known, c.powers, c.gear)
		}
		for _, word := range known {
			told[word] = word
		}
		for _, power := range c.powers {
			told[power] = cmp.Or(told[power], either(a.isCondition(rules.Effect{Name: power}), power, somePower))
		}
	}
	var secret []string
	for name, word := range told {
		if word != name {
			secret = append(secret, name)
		}
	}
	maps.DeleteFunc(told, func(name, _ string) bool { // to leave only those that can make a difference
		return !slices.ContainsFunc(secret, func(power string) bool { return strings.Contains(name, power) })
	})
	longestFirst := func(x, y string) int { return cmp.Or(len(y)-len(x), cmp.Compare(x, y)) }
	return mapped(slices.SortedFunc(maps.Keys(told), longestFirst), func(name string) rewording { return rewording{name, told[name]} })
}

// reword replaces names where they stand as whole words.
func (a *audience) reword(text string) string {
	var out strings.Builder
	for at := 0; at < len(text); {
		i := slices.IndexFunc(a.words, func(w rewording) bool {
			return strings.HasPrefix(text[at:], w.name) && !insideWord(text, at) && !insideWord(text, at+len(w.name))
		})
		next := rewording{text[at : at+1], text[at : at+1]}
		if i >= 0 {
			next = a.words[i]
		}
		out.WriteString(next.told)
		at += len(next.name)
	}
	return out.String()
}

// insideWord reports whether a place in a text has a letter or a digit on both sides.
func insideWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	ofWords := []*unicode.RangeTable{unicode.Letter, unicode.Digit, unicode.Mark}
	return unicode.In(before, ofWords...) && unicode.In(after, ofWords...)
}

// mayNamePower lists the fields that can hold a power's name, each after the type that has it
// or the field that leads to it. All others hold fixed words, or names of other things.
var mayNamePower = strings.Fields(`Effect.Name Parts.Name Discard.By Result.Power Damaged.Cause Wounded.Cause Wounded.ChangedBy
	Note.Text Note.Rule Changed.Rule PlaceChanged.Rule DiceRolled.Rule Lapsed.Reason Chose.Rule Chose.Prompt
	Question.Prompt DiceWanted.Rule`)

// reworded returns value without the names of powers that are kept from a. It changes only copies.
func reworded[T any](a *audience, value T) T {
	if len(a.words) > 0 {
		a.rewordIn(reflect.ValueOf(&value).Elem(), "")
	}
	return value
}

// rewordIn changes v, which is in the field named, and copies whatever v points to before it changes that.
func (a *audience) rewordIn(v reflect.Value, in string) {
	switch kind := v.Kind(); {
	case !v.CanSet() || v.IsZero():
	case kind == reflect.Pointer || kind == reflect.Interface:
		copied := reflect.New(v.Elem().Type())
		copied.Elem().Set(v.Elem())
		a.rewordIn(copied.Elem(), in)
		v.Set(either(kind == reflect.Pointer, copied, copied.Elem()))
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct && v.Len() > 0:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			a.rewordIn(v.Index(i), in)
		}
	case kind == reflect.Struct:
		for about, field := range v.Fields() {
			if field.Kind() != reflect.String {
				a.rewordIn(field, about.Name)
			} else if slices.Contains(mayNamePower, v.Type().Name()+"."+about.Name) || slices.Contains(mayNamePower, in+"."+about.Name) {
				field.SetString(a.reword(field.String()))
			}
		}
	}
}
