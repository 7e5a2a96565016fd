package main

import (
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
	luaField    = regexp.MustCompile(`^---@field +(\S+) +` + luaType)
	luaParam    = regexp.MustCompile(`^---@param +(\S+) +` + luaType)
	luaReturn   = regexp.MustCompile(`^---@return +` + luaType)
	luaOverload = regexp.MustCompile(`^---@overload +(.*)`)
	luaLocal    = regexp.MustCompile(`^local (\w+) =`)
	luaFunction = regexp.MustCompile(`^function (\w+)([.:]\w+)?\((.*)\)`)
	luaValue    = regexp.MustCompile(`^([\w.]+) = (.*)`)
)

// describeLua lists what the stubs declare: globals, constants, functions with
// their arguments and results, classes with their fields, and the types and
// words of all these.
func describeLua(root string) (string, error) {
	files, err := filepath.Glob(filepath.Join(root, "lua", "stubs", "*.lua"))
	if err != nil {
		return "", err
	}
	stubs := luaStubs{classOf: map[string]string{}, input: map[string]bool{}, params: map[string]luaSlot{}}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		for _, line := range lines(string(text)) {
			stubs.read(strings.TrimSpace(line))
		}
	}
	stubs.addFields()
	return stubs.text()
}

type luaStubs struct {
	facts
	class   string            // the latest class or alias
	classOf map[string]string // by the local that holds its methods
	fields  []luaClassField
	// input has the classes that scripts write: those with a key marked "?", and
	// their heirs. The stubs mark output that may be nil on its type instead.
	input map[string]bool

	// What the annotations say of the function to come.
	params    map[string]luaSlot
	results   []string
	overloads []string
}

type luaClassField struct {
	class string
	luaSlot
}

func (s *luaStubs) read(line string) {
	if m := luaClass.FindStringSubmatch(line); m != nil {
		s.class = m[1]
		s.add(s.class, "type")
		for parent := range strings.FieldsSeq(strings.ReplaceAll(m[2], ",", " ")) {
			s.add(s.class, "extends %s", parent)
			s.input[s.class] = s.input[s.class] || s.input[parent]
		}
	} else if m := luaAlias.FindStringSubmatch(line); m != nil {
		s.class = m[1]
		s.add(s.class, "type")
		s.addLuaType(s.class, m[2], toFray)
	} else if m := luaChoice.FindStringSubmatch(line); m != nil {
		s.addLuaType(s.class, m[1], toFray)
	} else if m := luaField.FindStringSubmatch(line); m != nil {
		field := newLuaSlot(m[1], m[2])
		s.fields = append(s.fields, luaClassField{s.class, field})
		s.input[s.class] = s.input[s.class] || field.marked
	} else if m := luaParam.FindStringSubmatch(line); m != nil {
		param := newLuaSlot(m[1], m[2])
		s.params[param.name] = param
	} else if m := luaReturn.FindStringSubmatch(line); m != nil {
		s.results = append(s.results, m[1])
	} else if m := luaOverload.FindStringSubmatch(line); m != nil {
		s.overloads = append(s.overloads, m[1])
	} else if m := luaLocal.FindStringSubmatch(line); m != nil {
		s.classOf[m[1]] = s.class
	} else if m := luaFunction.FindStringSubmatch(line); m != nil {
		s.function(m[1], m[2], m[3])
	} else if m := luaValue.FindStringSubmatch(line); m != nil {
		s.add(m[1], "= %s", m[2])
	}
}

// addFields comes last, when it is known which classes are input.
func (s *luaStubs) addFields() {
	for _, field := range s.fields {
		owner := field.class + "." + field.name
		if !s.input[field.class] {
			s.addLuaType(owner, field.kind, toScript)
			continue
		}
		s.addLuaType(owner, field.kind, toFray)
		if !field.optional() {
			s.add(field.class, "needs %s", field.name)
		}
	}
}

func (s *luaStubs) function(table, member, names string) {
	if class, ok := s.classOf[table]; ok {
		table = class
	}
	name := table + member
	var params []luaSlot
	for i, param := range strings.Fields(strings.ReplaceAll(names, ",", " ")) {
		s.add(name, "argument %d %s", i+1, param)
		params = append(params, s.params[param])
	}
	s.addLuaFunction(name, params, s.results, toScript)
	for _, overload := range s.overloads {
		params, results := parseLuaFunction(overload)
		var kinds []string // which tell one overload from another
		for _, param := range params {
			kind, _, _ := strings.Cut(param.kind, "(")
			kinds = append(kinds, kind)
		}
		s.addLuaFunction(name+"("+strings.Join(kinds, ", ")+")", params, results, toScript)
	}
	s.results, s.overloads = nil, nil
	clear(s.params)
}
