package bridge_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
)

func open() (*sandbox.VM, *bridge.Bridge) {
	vm := sandbox.New(sandbox.Limits{})
	return vm, bridge.New(vm, new(bridge.Schema).Build())
}

func TestSnake(t *testing.T) {
	for name, want := range map[string]string{
		"NewFight": "new_fight", "FudgeN": "fudge_n", "ID": "id", "HPLeft": "hp_left", "Until": "lasts", "fate_points": "fate_points",
	} {
		if got := bridge.Snake(name); got != want {
			t.Errorf("Snake(%q) = %q, want %q", name, got, want)
		}
	}
}

type loot struct {
	Name    string
	Coins   int16 `json:"gold"`
	Weight  float32
	Cursed  *bool
	Owners  []string
	Charges map[string]uint8
}

func TestPlainDataReadsBack(t *testing.T) {
	_, b := open()
	seeded.Check(t, func(t *rapid.T) {
		want := rapid.Make[[]loot]().Draw(t, "loot")
		var got []loot
		if err := b.Decode(b.ToLua(want), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestAHostsFunction(t *testing.T) {
	errCursed := errors.New("it is cursed")
	appraise := func(item loot, bonuses ...int) (loot, error) {
		for _, bonus := range bonuses {
			item.Coins += int16(bonus)
		}
		if item.Cursed != nil {
			return item, errCursed
		}
		return item, nil
	}
	for source, want := range map[string]string{
		`assert(appraise({gold = 1}, 2, 3).gold == 6)`: "",
		`appraise{cursed = true}`:                      "it is cursed",
		`appraise{gold = 40000}`:                       "appraise: argument 1: gold: 40000 is out of range",
		`appraise{charges = {fire = -1}}`:              "charges: fire: -1 is out of range",
		`appraise{owners = {"a", 2}}`:                  "owners: item 2: expected a text, got the number 2",
		`appraise{"sword"}`:                            `the text "sword" has no name`,
		`appraise({}, "2")`:                            `argument 2: expected a number, got the text "2"`,
		`appraise()`:                                   "expected a table, got nil",
		`return appraise{}.wieght`:                     `did you mean "weight"`,
	} {
		vm, b := open()
		fn, err := b.Func("appraise", appraise)
		if err != nil {
			t.Fatal(err)
		}
		vm.L.SetGlobal("appraise", fn)
		program, err := sandbox.Compile("test.lua", []byte(source), sandbox.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		err = vm.Run(t.Context(), program)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", source, err, want)
		}
		if errors.Is(err, errCursed) != (want == errCursed.Error()) {
			t.Errorf("%s: the cause of %v is wrong", source, err)
		}
	}
}

func TestOnlyFunctionsOfPlainValuesAreTaken(t *testing.T) {
	_, b := open()
	for _, fn := range []any{nil, 3, (func())(nil), func(chan int) {}, func() func() { return nil }, func(map[int]int) {}} {
		if _, err := b.Func("f", fn); err == nil {
			t.Errorf("a %T was taken", fn)
		}
	}
}

func TestAGoValueThatHoldsItselfIsAnError(t *testing.T) {
	type node struct{ Left, Right *node }
	loop := &node{}
	loop.Left, loop.Right = loop, loop
	vm, b := open()
	fn, err := b.Func("loop", func() *node { return loop })
	if err != nil {
		t.Fatal(err)
	}
	if _, err := vm.Call(t.Context(), fn); err == nil || !strings.Contains(err.Error(), "holds itself") {
		t.Errorf("got error %v", err)
	}
}
