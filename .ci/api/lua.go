package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	luaClass    = regexp.MustCompile(`^---@(?:class|alias) +([\w.]+)(?: *: *([\w., ]+))?(.*)`)
	luaField    = regexp.MustCompile(`^---@field +([^\s?]+)\?? +(\S+)`)
	luaParam    = regexp.MustCompile(`^---@param +([^\s?]+)(\??) +(fun\(.*|\S+)`)
	luaOverload = regexp.MustCompile(`^---@overload +(.*)`)
	luaChoice   = regexp.MustCompile(`^---\| *("[^"]*"|\S+)`)
	luaLocal    = regexp.MustCompile(`^local (\w+) =`)
	luaFunction = regexp.MustCompile(`^function (\w+)([.:]\w+)?\((.*)\)`)
	luaValue    = regexp.MustCompile(`^([\w.]+) = (.*)`)
	luaWord     = regexp.MustCompile(`"[^"]*"`)
	luaWords    = regexp.MustCompile(`^---@(?:field|param|alias) +\S+ +((?:"[^"]*"|\S)+)`)
)

// describeLua lists the names in the stubs: globals, constants, functions and
// their parameters, classes and their fields, and the words that these accept.
func describeLua(root string) (string, error) {
	files, err := filepath.Glob(filepath.Join(root, "lua", "stubs", "*.lua"))
	if err != nil {
		return "", err
	}
	stubs := luaStubs{classOf: map[string]string{}, optional: map[string]bool{}}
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
	optional map[string]bool
	words    []string
}

func (s *luaStubs) read(line string) {
	var words []string
	if m := luaWords.FindStringSubmatch(line); m != nil {
		words = luaWord.FindAllString(m[1], -1)
	}
	if m := luaClass.FindStringSubmatch(line); m != nil {
		s.class = m[1]
		s.add(s.class, "type")
		for parent := range strings.FieldsSeq(strings.ReplaceAll(m[2], ",", " ")) {
			s.add(s.class, "extends %s", parent)
		}
		s.accepts(s.class, words)
	} else if m := luaChoice.FindStringSubmatch(line); m != nil {
		s.accepts(s.class, m[1:])
	} else if m := luaField.FindStringSubmatch(line); m != nil {
		s.add(s.class, "field %s", m[1])
		s.accepts(s.class+"."+m[1], words)
	} else if m := luaParam.FindStringSubmatch(line); m != nil {
		s.optional[m[1]] = m[2] == "?" || strings.HasSuffix(m[3], "?") && !strings.HasPrefix(m[3], "fun(")
		s.words = append(s.words, words...)
	} else if m := luaOverload.FindStringSubmatch(line); m != nil {
		s.words = append(s.words, luaWord.FindAllString(m[1], -1)...)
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
		if param != "..." && !s.optional[param] {
			s.add(name, "needs argument %d", i+1)
		}
	}
	s.accepts(name, s.words)
	s.words = nil
	clear(s.optional)
}

func (s *luaStubs) accepts(owner string, words []string) {
	for _, word := range words {
		s.add(owner, "may be %s", word)
	}
}
