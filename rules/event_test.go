package rules_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// readsBack checks that value survives JSON, and returns that JSON.
func readsBack[T any](t *testing.T, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	var got T
	must(t, json.Unmarshal(data, &got))
	same(t, string(data), got, value)
	return string(data)
}

// fill sets every exported field in v to something other than zero.
func fill(v reflect.Value) {
	switch target := v.Addr().Interface().(type) {
	case *rules.Value:
		*target = rules.Number(1.5)
	case *rules.Kinds:
		*target = rules.Only(rules.Attack, rules.Morale)
	case *json.RawMessage:
		*target = json.RawMessage(`{"id":1}`)
	case *track.Stress:
		*target, _ = track.NewStress(3)
	case *string:
		*target = "<é>"
	case *bool:
		*target = true
	case *int:
		*target = -2
	default:
		fillByKind(v)
	}
}

func fillByKind(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				fill(v.Field(i))
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Map:
		item := reflect.New(v.Type().Elem()).Elem()
		fill(item)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key"), item)
	default:
		v.SetUint(1)
	}
}

func TestEveryEventReadsBackFromJSON(t *testing.T) {
	for _, zero := range rules.Events() {
		full := reflect.New(reflect.TypeOf(zero)).Elem()
		fill(full)
		for _, event := range []rules.Event{zero, full.Interface().(rules.Event)} {
			data, err := json.Marshal(event)
			must(t, err)
			if !strings.HasPrefix(string(data), fmt.Sprintf(`{"type":%q`, event.EventType())) {
				t.Errorf("%s does not begin with its type", data)
			}
			got, err := rules.UnmarshalEvent(data, rules.Events())
			must(t, err)
			same(t, event.EventType(), got, event)
		}
	}
}

func TestJSONThatIsNoEventIsRefused(t *testing.T) {
	for data, want := range map[string]string{
		`{"type":"rol"}`: "roll", `{}`: "type of event", `{"type":"round","round":"x"}`: "round", `{`: "unexpected end",
	} {
		_, err := rules.UnmarshalEvent([]byte(data), rules.Events())
		refused(t, err, want)
	}
	refused(t, json.Unmarshal([]byte(`{"type":"roll"}`), new(rules.Note)), `cannot be read as "note"`)
}

func checkWords[T interface {
	~uint8
	fmt.Stringer
}](t *testing.T, words ...string) {
	t.Helper()
	for i, word := range words {
		same(t, "JSON", readsBack(t, T(i)), `"`+word+`"`)
		same(t, "text", T(i).String(), word)
	}
	_, err := json.Marshal(T(len(words)))
	refused(t, err, "unknown")
	refused(t, json.Unmarshal([]byte(`"xyzzy"`), new(T)), "xyzzy")
}

func TestEveryEnumerationHasWordsThatReadBack(t *testing.T) {
	checkWords[rules.Kind](t, "test", "attack", "defense", "damage", "threshold", "initiative", "morale", "maneuver")
	checkWords[rules.Expiry](t, "scene", "rounds", "next action", "next roll", "removed", "this round")
	checkWords[rules.Status](t, "standing", "down", "broken", "escaped", "surrendered", "removed")
	checkWords[rules.Reason](t, "last side standing", "nobody stands", "round limit")
	checkWords[rules.Delivery](t, "ally", "riding", "aimed", "area", "mental")
	checkWords[rules.Tactics](t, "plain", "bold")

	var others []rules.Delivery
	must(t, json.Unmarshal([]byte(`["Self","melee"]`), &others))
	same(t, "other words", others, []rules.Delivery{rules.Ally, rules.Riding})
	same(t, "sets", readsBack(t, []rules.Kinds{0, rules.Only(), rules.Only(rules.Defense, rules.Test)}), `[null,[],["test","defense"]]`)
}

func TestEachChangeIsReportedWithTheRuleThatMadeIt(t *testing.T) {
	b := newMeddling(t, thenBlanks(), rules.Rule{Name: "Imp", FightStart: func(f *rules.Fight) error { return meddle(f.Combatants()[0]) }})
	b.steps(1)
	ann := b.ann()
	must(t, errors.Join(ann.RemoveSituation("PIT"), b.RemoveAspect("Dark"), ann.Spend("Essence", 2)))
	same(t, "changes", eventsOf[rules.Changed](b), []rules.Changed{
		{Who: "Ann", What: "aspect", Name: "Prone", Rule: "Imp"},
		{What: "aspect", Name: "Dark", Rule: "Imp"},
		{Who: "Ann", What: "situation", Name: "pit", Amount: 2, Rule: "Imp"},
		{Who: "Ann", What: "resource", Name: "Essence", Amount: 3, Rule: "Imp"},
		{Who: "Ann", What: "fate points", Amount: 4, Rule: "Imp"},
		{Who: "Ann", What: "weapon", Name: "unarmed", Rule: "Imp"},
		{Who: "Ann", What: "side", Name: "turncoats", Rule: "Imp"},
		{Who: "Ann", What: "situation", Name: "pit", Removed: true},
		{What: "aspect", Name: "Dark", Removed: true},
		{Who: "Ann", What: "resource", Name: "Essence", Amount: 1},
	})
	same(t, "notes", eventsOf[rules.Note](b), []rules.Note{{Rule: "Imp", Text: "hello"}})
	same(t, "the wound's cause", eventsOf[rules.Wounded](b)[0].Cause, "Imp")
	start := b.events[0].(rules.Started)
	same(t, "an earlier event still has its own vars", start.Combatants[0].Vars["x"], rules.Text("old"))
	same(t, "and its own effects", start.Combatants[0].Effects, []rules.Effect{{Name: "Dazed", Amount: 1}})
}
