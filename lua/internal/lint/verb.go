package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/names"
)

// verbKey is followed even where nothing is known of the table that it is read from.
const verbKey = "verb"

// doubtVerb says what to write if any table's verb is compared with a word that is none.
func (s Script) doubtVerb(h Hook, c comparison) string {
	text, ok := c.right.constant.(glua.LString)
	if !ok || c.left.key != verbKey {
		return ""
	}
	word, verbs := string(text), s.verbs(h)
	if slices.Contains(verbs, word) || s.checkComparison(h, c) != nil && slices.Contains(h.read().compared, c) { // Mistakes has that one
		return ""
	}
	advice := "the verbs are " + strings.Join(verbs, ", ")
	if likely, ok := names.Nearest(word, verbs); ok {
		advice = fmt.Sprintf("write %q", likely)
	}
	return cmp.Or(s.notAnAction(h, word), fmt.Sprintf("%.40q is no verb, unless another script adds it; %s", word, advice))
}

// helpers returns the other functions that the hooks can reach, in the order of the file.
// Each is for the systems of all the hooks that reach it.
func (s Script) helpers() []Hook {
	found := map[*glua.FunctionProto]Hook{}
	for _, system := range s.Systems {
		var hooks []glua.LValue
		for _, h := range s.Hooks {
			if slices.Contains(h.Systems, system.Name) {
				hooks = append(hooks, h.Func)
			}
		}
		for p := range reachable(hooks) {
			found[p] = Hook{Func: &glua.LFunction{Proto: p}, Systems: append(found[p].Systems, system.Name)}
		}
	}
	for _, h := range s.Hooks {
		delete(found, h.Func.Proto)
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Hook) int {
		return cmp.Compare(a.Func.Proto.LineDefined, b.Func.Proto.LineDefined)
	})
}

// reachable returns the script's functions that are among these values, or that they hold or define.
func reachable(todo []glua.LValue) map[*glua.FunctionProto]bool {
	found, seen := map[*glua.FunctionProto]bool{}, map[glua.LValue]bool{}
	var define func(p *glua.FunctionProto)
	define = func(p *glua.FunctionProto) {
		if !found[p] {
			found[p] = true
			for _, inner := range p.FunctionPrototypes {
				define(inner)
			}
		}
	}
	add := func(v glua.LValue) {
		if (v.Type() == glua.LTTable || v.Type() == glua.LTFunction) && !seen[v] {
			seen[v], todo = true, append(todo, v)
		}
	}
	for i := 0; i < len(todo); i++ {
		switch v := todo[i].(type) {
		case *glua.LTable:
			v.ForEach(func(_, held glua.LValue) { add(held) })
		case *glua.LFunction:
			if v.IsG {
				continue
			}
			define(v.Proto)
			add(v.Env)
			for _, upvalue := range v.Upvalues {
				add(upvalue.Value())
			}
		}
	}
	return found
}
