package bridge

import (
	"fmt"

	glua "github.com/yuin/gopher-lua"
)

// smallNumbers holds -smallest to 1023 as Lua values, which else are allocated.
var smallNumbers = func() (all [smallest + 1024]glua.LValue) {
	for i := range all {
		all[i] = glua.LNumber(i - smallest)
	}
	return all
}()

const smallest = 128

// Int returns n as a Lua number. It does not allocate for the numbers of play.
func Int(n int) glua.LValue {
	if n >= -smallest && n < len(smallNumbers)-smallest {
		return smallNumbers[n+smallest]
	}
	return glua.LNumber(n)
}

// How many texts a bridge keeps, and the longest.
const (
	keptTexts  = 1024
	keptLength = 256
)

// Text returns s as a Lua string. It does not allocate for a name that it has
// met before.
func (b *Bridge) Text(s string) glua.LValue {
	if v, ok := b.texts[s]; ok {
		return v
	}
	var v glua.LValue = glua.LString(s)
	if len(s) <= keptLength {
		if len(b.texts) == keptTexts {
			clear(b.texts)
		}
		b.texts[s] = v
	}
	return v
}

// Describe names a Lua value for an error.
func Describe(v glua.LValue) string {
	switch v := v.(type) {
	case glua.LString:
		return fmt.Sprintf("the text %.40q", string(v))
	case glua.LNumber:
		return "the number " + v.String()
	case glua.LBool, *glua.LNilType:
		return v.String()
	}
	if o := objectOf(v); o != nil {
		return "a " + o.class.Noun
	}
	return "a " + v.Type().String()
}

// Mismatch is the error for v where something else, such as "a number", is due.
func Mismatch(due string, v glua.LValue) error {
	return fmt.Errorf("expected %s, got %s", due, Describe(v))
}
