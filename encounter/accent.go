package encounter

import (
	"reflect"

	"golang.org/x/text/unicode/norm"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// An accented letter may be typed as one character, or as a letter and a mark
// after it. The two look alike, so each is taken for the other.

// composed returns text with each accented letter as one character.
func composed(text string) string { return norm.NFC.String(text) }

// respelled returns text with its accents in a form that is known, or as it is.
func respelled(text string, known func(string) bool) string {
	joined, apart := composed(text), norm.NFD.String(text)
	switch {
	case joined == apart || known(text):
		return text
	case known(joined):
		return joined
	case known(apart):
		return apart
	}
	return text
}

// nameIn returns a combatant's name as a fight has it.
func nameIn(f *rules.Fight, name string) string {
	if c, err := findRespelled(f.Combatant, name); err == nil {
		return c.Name()
	}
	return name
}

// findRespelled is find for a name with its accents in any form.
func findRespelled[T any](find func(string) (T, error), name string) (T, error) {
	return find(respelled(name, func(form string) bool {
		_, err := find(form)
		return err == nil
	}))
}

// respell returns c with its names as the table has them. It changes c's lists.
func (t *Table) respell(c Command) Command {
	var shown map[string]bool // made only if it is needed, as it costs a View
	known := func(name string) bool {
		if _, err := t.stage.fight.Combatant(name); err == nil {
			return true
		}
		if shown == nil {
			shown = map[string]bool{}
			eachText(reflect.ValueOf(t.View()), func(text reflect.Value) { shown[names.Fold(text.String())] = true })
		}
		return shown[names.Fold(name)]
	}
	twin := reflect.New(reflect.TypeOf(c)).Elem()
	twin.Set(reflect.ValueOf(c))
	eachText(twin, func(text reflect.Value) { text.SetString(respelled(text.String(), known)) })
	c, _ = reflect.TypeAssert[Command](twin)
	return c
}

// eachText visits the exported strings in a value, and the keys of its maps.
func eachText(v reflect.Value, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.String:
		visit(v)
	case reflect.Pointer:
		eachText(v.Elem(), visit)
	case reflect.Map:
		for key := range v.Seq() {
			eachText(key, visit)
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			eachText(v.Index(i), visit)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanInterface() {
				eachText(field, visit)
			}
		}
	default:
	}
}
