package rules_test

import (
	"reflect"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
)

func TestEachMethodOfTheZeroFightIsEmptyOrRefuses(t *testing.T) {
	d6, _ := dice.Parse("1d6")
	given := map[reflect.Type]reflect.Value{reflect.TypeFor[string](): reflect.ValueOf("Smoke"), reflect.TypeOf(d6): reflect.ValueOf(d6)}
	for method := range reflect.TypeFor[*rules.Fight]().Methods() {
		t.Run(method.Name, func(t *testing.T) {
			args := []reflect.Value{reflect.ValueOf(new(rules.Fight))}
			for i := 1; i < method.Type.NumIn(); i++ {
				arg, ok := given[method.Type.In(i)]
				if !ok {
					arg = reflect.Zero(method.Type.In(i))
				}
				args = append(args, arg)
			}
			for _, result := range method.Func.Call(args) {
				if result.Type() == reflect.TypeFor[error]() && result.IsNil() || result.Kind() == reflect.Slice && result.Len() > 0 {
					t.Errorf("it returns %v", result)
				}
			}
		})
	}
	if vars := new(rules.Fight).Vars(); vars.Get("x").IsSet() || vars.All() != nil || vars.Set("x", rules.Bool(true)) == nil {
		t.Error("it has vars")
	}
}
