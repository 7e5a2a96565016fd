package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// luaType is a type in an annotation, which has spaces only in words and after commas.
const luaType = `(fun\(.*|(?:"[^"]*"|, |\S)+)`

var (
	luaClass    = regexp.MustCompile(`^---@class +([\w.]+)(?: *: *([\w., ]+))?`)
	luaAlias    = regexp.MustCompile(`^---@alias +([\w.]+) *` + luaType + `?`)
	luaChoice   = regexp.MustCompile(`^---\| *` + luaType)
	luaField    = regexp.MustCompile(`^---@field +([^\s?]+)(\??) +` + luaType)
	luaParam    = regexp.MustCompile(`^---@param +([^\s?]+)(\??) +` + luaType)
	luaReturn   = regexp.MustCompile(`^---@return +` + luaType)
	luaOverload = regexp.MustCompile(`^---@overload +(.*)`)
	luaLocal    = regexp.MustCompile(`^local (\w+) =`)
	luaFunction = regexp.MustCompile(`^function (\w+)([.:]\w+)?\((.*)\)`)
	luaValue    = regexp.MustCompile(`^([\w.]+) = (.*)`)
	luaAtom     = regexp.MustCompile(`"[^"]*"|[\w.]+|\[\]`)
	luaOverword = regexp.MustCompile(`"[^"]*"|\w+\.\w+`)
)

// describeLua lists what the stubs declare: globals, constants, functions with
// their arguments and results, classes with their fields, and the types and
// words of all these.
func describeLua(root string) (string, error) {
	files, err := filepath.Glob(filepath.Join(root, "lua", "stubs", "*.lua"))
	if err != nil {
		return "", err
	}
	stubs := luaStubs{classOf: map[string]string{}, params: map[string]luaParameter{}}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		for _, line := range lines(string(text)) {
			stubs.read(strings.TrimSpace(line))
		}
	}
	return stubs.text()
}

type luaStubs struct {
	facts
	class   string            // the latest class or alias
	classOf map[string]string // by the local that holds its methods

	// What the annotations say of the function to come.
	params    map[string]luaParameter
	results   []string
	overloads []string
}

type luaParameter struct {
	kind     string
	optional bool
}

func (s *luaStubs) read(line string) {
	if m := luaClass.FindStringSubmatch(line); m != nil {
		s.class = m[1]
		s.add(s.class, "type")
		for parent := range strings.FieldsSeq(strings.ReplaceAll(m[2], ",", " ")) {
			s.add(s.class, "extends %s", parent)
		}
	} else if m := luaAlias.FindStringSubmatch(line); m != nil {
		s.class = m[1]
		s.add(s.class, "type")
		s.mayBe(s.class, m[2])
	} else if m := luaChoice.FindStringSubmatch(line); m != nil {
		s.mayBe(s.class, m[1])
	} else if m := luaField.FindStringSubmatch(line); m != nil {
		s.mayBe(s.class+"."+m[1], m[3])
		if m[2] == "?" {
			s.add(s.class+"."+m[1], "optional")
		}
	} else if m := luaParam.FindStringSubmatch(line); m != nil {
		s.params[m[1]] = luaParameter{m[3], m[2] == "?" || strings.HasSuffix(m[3], "?") && !strings.HasPrefix(m[3], "fun(")}
	} else if m := luaReturn.FindStringSubmatch(line); m != nil {
		s.results = append(s.results, m[1])
	} else if m := luaOverload.FindStringSubmatch(line); m != nil {
		s.overloads = append(s.overloads, luaOverword.FindAllString(m[1], -1)...)
	} else if m := luaLocal.FindStringSubmatch(line); m != nil {
		s.classOf[m[1]] = s.class
	} else if m := luaFunction.FindStringSubmatch(line); m != nil {
		s.function(m[1], m[2], m[3])
	} else if m := luaValue.FindStringSubmatch(line); m != nil {
		s.add(m[1], "= %s", m[2])
	}
}

func (s *luaStubs) function(table, member, params string) {
	if class, ok := s.classOf[table]; ok {
		table = class
	}
	name := table + member
	s.add(name, "function")
	for i, param := range strings.Fields(strings.ReplaceAll(params, ",", " ")) {
		s.add(name, "argument %d %s", i+1, param)
		s.mayBe(fmt.Sprint(name, " argument ", i+1), s.params[param].kind)
		if param != "..." && !s.params[param].optional {
			s.add(name, "needs argument %d", i+1)
		}
	}
	for i, kind := range s.results {
		s.mayBe(fmt.Sprint(name, " result ", i+1), kind)
	}
	for _, atom := range s.overloads {
		s.add(name, "also takes %s", atom)
	}
	s.results, s.overloads = nil, nil
	clear(s.params)
}

// mayBe adds each name and word of a type by itself, so that a union can grow.
func (s *luaStubs) mayBe(owner, kind string) {
	if strings.HasPrefix(kind, "fun(") {
		kind = "function"
	}
	for _, atom := range luaAtom.FindAllString(kind, -1) {
		s.add(owner, "may be %s", atom)
	}
}
