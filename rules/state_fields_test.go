package rules

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

// eachLeaf changes each plain value under v in turn, and calls check while it is changed.
func eachLeaf(t *testing.T, v reflect.Value, path string, check func(path string)) {
	t.Helper()
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	before := reflect.ValueOf(v.Interface())
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			eachLeaf(t, v.Field(i), path+"."+v.Type().Field(i).Name, check)
		}
		return
	case kind == reflect.Array || kind == reflect.Slice:
		for i := range v.Len() {
			eachLeaf(t, v.Index(i), path, check)
		}
		if v.Len() == 0 {
			t.Errorf("%s is a new list: put it in the key, and in this test's state", path)
		}
		return
	case kind == reflect.Bool:
		v.SetBool(!v.Bool())
	case kind == reflect.String:
		v.SetString(v.String() + "x")
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case v.CanUint():
		v.SetUint(v.Uint() + 1)
	case v.CanFloat():
		v.SetFloat(v.Float() + 1)
	default:
		t.Fatalf("%s is of a kind that no key holds", path)
	}
	check(path)
	v.Set(before)
}

func TestEveryPartOfACombatantsStateIsInItsKey(t *testing.T) {
	s := state{
		flat:    flat{acting: true},
		effects: []activeEffect{{}}, vars: []variable{{}}, aspects: []Aspect{{}}, situations: []Part{{}}, resources: []Part{{}},
	}
	like := func() stateKey { return stateKey{s.canonical(), string(s.appendLists(nil))} }
	var original state
	original.copyFrom(&s)
	before := like()
	eachLeaf(t, reflect.ValueOf(&s).Elem(), "state", func(path string) {
		var loaded state
		if loaded.copyFrom(&s); like() == before || s.equal(&original) || !reflect.DeepEqual(loaded, s) {
			t.Errorf("a change to %s is lost", path)
		}
	})

	s.acting = false
	before = like()
	eachLeaf(t, reflect.ValueOf(&s.held).Elem(), "held", func(path string) {
		if like() != before {
			t.Errorf("%s is in the key between actions", path)
		}
	})
}

func TestEveryOtherFieldIsAccountedForInTheKey(t *testing.T) {
	// A new field that outlasts a step belongs in a combatant's state, or else
	// in cursor.Key and cursor.Load.
	for kind, fields := range map[reflect.Type]struct{ keyed, fixed, derived, passing string }{
		reflect.TypeFor[Fight](): {
			keyed: "clock scene combatants", derived: "roster shortcuts index longestReach",
			fixed:   "setup system roller disposable byName listener decider counts field",
			passing: "running explaining previewing savingThrow delivering failedBefore err hook readOnly deciding throwing drawing nesting meter asked waiting journal outbox rolls hits uses drew rested tryingPower spare flanked",
		},
		reflect.TypeFor[Combatant](): {keyed: "state", fixed: "fight profile role index", passing: "stamp"},
		reflect.TypeFor[clock]():     {keyed: "round over reason winner", fixed: "cursor", passing: "sceneEnded"},
		reflect.TypeFor[roster]():    {derived: "standing sides sideByName standingSides"},
	} {
		known := strings.Fields(fields.keyed + " " + fields.fixed + " " + fields.derived + " " + fields.passing)
		for field := range kind.Fields() {
			if !slices.Contains(known, field.Name) {
				t.Errorf("%v.%s is new: does the key of a state need it?", kind, field.Name)
			}
		}
	}
}
