package lint

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// words returns those of one kind that h's systems have.
func (s Script) words(h Hook, of func(System) []string) (all []string) {
	for _, system := range s.Systems {
		if slices.Contains(h.Systems, system.Name) {
			all = append(all, of(system)...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// notAnAction says what to write for a defense or a maneuver that is taken for a verb, or returns "".
func (s Script) notAnAction(h Hook, word string) string {
	switch {
	case names.Equal(word, fate.ByFull) && slices.Contains(h.Systems, fate.System):
		return fmt.Sprintf(`%q is no verb; write "%s"`, word, fate.Defend)
	case names.Index(s.words(h, func(s System) []string { return s.Defenses }), word) >= 0:
		return fmt.Sprintf(`%[1]q is a defense, and no action; hinder it in a modifier that tests roll.defense == %[1]q, `+
			`or in Majestic choose another in rules.on("decide", ...), or disarm with c:impose("dropped")`, word)
	case names.Index(s.words(h, func(s System) []string { return s.Maneuvers }), word) >= 0:
		return fmt.Sprintf(`%q is a Majestic maneuver, and no action; choose maneuvers in rules.on("decide", ...), `+
			`or give a condition yourself, as with c:impose("dropped")`, word)
	}
	return ""
}

// doubtDefense says what to write if a roll's or a hit's defense is compared with a word that it never is.
func (s Script) doubtDefense(h Hook, c comparison) string {
	word, ok := c.word()
	ofHit := c.left.holder == reflect.TypeFor[*rules.Hit]()
	if !ok || word == "" || c.left.key != "defense" || !ofHit && c.left.holder != reflect.TypeFor[*rules.Roll]() {
		return ""
	}
	rolled, unrolled := s.words(h, func(s System) []string { return s.Defenses }), s.words(h, func(s System) []string { return s.Unrolled })
	switch {
	case slices.Contains(rolled, word), ofHit && slices.Contains(unrolled, word):
		return ""
	case slices.Contains(unrolled, word):
		return fmt.Sprintf("%q takes no defense roll, so only hit.defense is ever that", word)
	case ofHit:
		rolled = append(rolled, unrolled...)
	}
	return fmt.Sprintf("%.40q is no defense here; the defenses are %s", word, strings.Join(rolled, ", "))
}

// checkArgument finds a word that a method is given and never takes.
func (s Script) checkArgument(u use) error {
	word, ok := u.second.constant.(glua.LString)
	known := s.Takes[u.key]
	if !ok || !u.isMethod || known == nil || names.Index(known, string(word)) >= 0 {
		return nil
	}
	return fmt.Errorf(":%s cannot take %.40q; write one of %s", u.key, string(word), strings.Join(known, ", "))
}

// neverFalse says how to test the result of a method that looks as if it gave true or false.
var neverFalse = map[string]string{
	"test":      `write :test(...).success`,
	"ask":       `compare the answer, as in :ask(...) == "yes"`,
	"roll_dice": `compare :roll_dice(...).total with a number`,
}
