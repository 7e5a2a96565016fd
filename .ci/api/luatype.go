package main

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	luaAtom    = regexp.MustCompile(`"[^"]*"|[\w.]+|\[\]`)
	luaResults = regexp.MustCompile(`^: ` + luaType)
	luaNamed   = regexp.MustCompile(`^([\w.]+\??): (.*)`)
)

// A direction is the way that a value goes. Fray may take more types than it
// did, but not give more.
type direction bool

const (
	toFray   direction = false
	toScript direction = true
)

// A luaSlot is a field, a parameter or a result.
type luaSlot struct {
	name, kind string
	marked     bool // with a "?" after its name
}

func newLuaSlot(name, kind string) luaSlot {
	name, marked := strings.CutSuffix(name, "?")
	return luaSlot{name, kind, marked}
}

func (s luaSlot) optional() bool {
	nilable := strings.HasSuffix(s.kind, "?") || strings.HasSuffix(s.kind, "|nil")
	return s.marked || s.name == "..." || nilable && !strings.HasPrefix(s.kind, "fun(")
}

// addLuaType adds each name and word of a type by itself, so that a union can grow.
func (f *facts) addLuaType(owner, kind string, way direction) {
	if strings.HasPrefix(kind, "fun(") {
		params, results := parseLuaFunction(kind)
		f.addLuaFunction(owner, params, results, way)
		return
	}
	if way == toScript && strings.HasSuffix(kind, "?") {
		kind += "|nil"
	}
	for _, atom := range luaAtom.FindAllString(kind, -1) {
		if way == toScript && atom[0] != '"' {
			f.add(owner, "comes as %s", atom)
		} else {
			f.add(owner, "may be %s", atom)
		}
	}
}

// addLuaFunction adds a function, whose results go the way that it does, and whose
// arguments come back. So a script's callback is the mirror of a function of Fray's.
func (f *facts) addLuaFunction(owner string, params []luaSlot, results []string, way direction) {
	f.add(owner, "function")
	for i, param := range params {
		if way == toFray && param.marked {
			param.kind += "?"
		}
		f.addLuaType(fmt.Sprint(owner, " argument ", i+1), param.kind, !way)
		if way == toScript && !param.optional() {
			f.add(owner, "needs argument %d", i+1)
		}
	}
	for i, kind := range results {
		f.addLuaType(fmt.Sprint(owner, " result ", i+1), kind, way)
		if way == toFray && !(luaSlot{kind: kind}).optional() {
			f.add(owner, "needs result %d", i+1)
		}
	}
}

// parseLuaFunction reads "fun(NAME: TYPE, ...): TYPE, ...", and drops any words after it.
func parseLuaFunction(kind string) (params []luaSlot, results []string) {
	items, rest := splitLuaList(strings.TrimPrefix(kind, "fun("))
	for _, item := range items {
		if m := luaNamed.FindStringSubmatch(item); m != nil {
			params = append(params, newLuaSlot(m[1], m[2]))
		} else if last := len(params) - 1; last >= 0 && strings.HasPrefix(params[last].kind, "fun(") {
			params[last].kind += ", " + item // a further result of that callback
		} else if item != "" {
			params = append(params, newLuaSlot(item, "any"))
		}
	}
	if m := luaResults.FindStringSubmatch(rest); m != nil {
		results, _ = splitLuaList(m[1])
	}
	return params, results
}

// splitLuaList splits text at its outermost commas, up to the bracket that closes it.
func splitLuaList(text string) (items []string, rest string) {
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case r == '(' || r == '<':
			depth++
		case (r == ')' || r == '>') && depth > 0:
			depth--
		case r == ')':
			return append(items, strings.TrimSpace(text[start:i])), text[i+1:]
		case r == ',' && depth == 0:
			items, start = append(items, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(items, strings.TrimSpace(text[start:])), ""
}
