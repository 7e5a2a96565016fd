package rules_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/frayrpg/fray/rules"
)

func TestAValueReadsBackFromJSON(t *testing.T) {
	for _, c := range []struct {
		value      rules.Value
		json, text string
	}{
		{rules.Value{}, `null`, "nothing"},
		{rules.Number(math.Copysign(0, -1)), `0`, "0"},
		{rules.Number(-0.5), `-0.5`, "-0.5"},
		{rules.Number(2_500_000), `2500000`, "2500000"},
		{rules.Text(""), `""`, ""},
		{rules.Text("1"), `"1"`, "1"},
		{rules.Bool(false), `false`, "false"},
		{rules.Bool(true), `true`, "true"},
	} {
		same(t, "JSON", readsBack(t, c.value), c.json)
		same(t, "text", c.value.String(), c.text)
	}
	refused(t, json.Unmarshal([]byte(`[1]`), new(rules.Value)), "a number, a text or a boolean")
}

func TestAValueIsOfOneKind(t *testing.T) {
	for i, v := range []rules.Value{rules.Number(1), rules.Text("1"), rules.Bool(true), {}} {
		n, isNumber := v.Number()
		s, isText := v.Text()
		b, isBool := v.Bool()
		want := []bool{i == 0, i == 1, i == 2}
		same(t, "kinds", []bool{isNumber, isText, isBool}, want)
		same(t, "contents", []bool{n == 1, s == "1", b}, want)
	}
}

func TestVarsKeepZeroAndFalseUntilTheyAreRemoved(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	vars := b.ann().Vars()
	want := map[string]rules.Value{"b": rules.Number(0), "B": rules.Bool(false), "a": rules.Text("")}
	for name, value := range want {
		must(t, vars.Set(name, value))
	}
	same(t, "vars", vars.All(), want)
	same(t, "another's", b.bob().Vars().All(), nil)
	same(t, "the fight's", b.Vars().All(), nil)
	must(t, vars.Set("b", rules.Value{}))
	same(t, "what is set", []bool{vars.Get("b").IsSet(), vars.Get("B").IsSet()}, []bool{false, true})
}
