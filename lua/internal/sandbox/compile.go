package sandbox

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// A Program is a compiled script. It never changes, so VMs on any goroutine can share it.
type Program struct {
	name     string
	proto    *glua.FunctionProto
	sites    map[*glua.FunctionProto][]*site // by instruction
	fields   []string                        // the field names that it sets, sorted
	defines  map[string]bool                 // the globals that it sets
	mentions []mention
	bulky    bool // whether it has a long string or a ...
}

// Name returns the name that p was compiled under.
func (p *Program) Name() string { return p.name }

// Compile compiles source, which errors will call name. The error is an [*Error].
func Compile(name string, source []byte, limits Limits) (p *Program, err error) {
	if most := limits.filled().SourceBytes; len(source) > most {
		return nil, &Error{name, 0, fmt.Sprintf("the script is longer than the limit of %s", byteSize(int64(most))), ErrLimit}
	}
	if errLayout != nil {
		return nil, &Error{name, 0, errLayout.Error(), errLayout}
	}
	defer func() {
		if cause := recover(); cause != nil {
			fault, ok := cause.(*Error)
			if !ok {
				fault = &Error{Message: fmt.Sprintf("cannot compile the script: %v", cause)}
			}
			fault.File = name
			p, err = nil, fault
		}
	}()
	source = normalize(source)
	outline := scan(source)
	chunk, err := parse.Parse(bytes.NewReader(source), name)
	if err != nil {
		panic(outline.syntaxError(err))
	}

	p = &Program{name: name, sites: map[*glua.FunctionProto][]*site{}, defines: map[string]bool{}}
	r := &rewriter{
		program:   p,
		marker:    fmt.Sprintf("%x", sha256.Sum256(source)), // no string in the source can be its own hash
		fields:    map[string]bool{},
		function:  &function{constants: map[string]bool{}},
		firstSite: len(source) + 2,
		work:      compileWork * max(1, int64(len(source))/(256<<10)),
	}
	if p.proto, err = glua.Compile(r.block(chunk), name); err != nil {
		var fault *glua.CompileError
		if errors.As(err, &fault) {
			return nil, &Error{File: name, Line: max(r.line(fault.Line), 1), Message: fault.Message}
		}
		panic(err)
	}
	p.fields = slices.Sorted(maps.Keys(r.fields))
	r.link(p.proto)
	return p, nil
}

// link finishes what the rewrite began: markers become guards, and sites lines again.
func (r *rewriter) link(proto *glua.FunctionProto) {
	proto.IsVarArg &^= glua.VarArgNeedsArg // Lua 5.0's arg table would be made unchecked
	proto.Code, proto.DbgSourcePositions = slices.Clone(proto.Code), slices.Clone(proto.DbgSourcePositions)
	for i, constant := range proto.Constants {
		if text, ok := constant.(glua.LString); ok {
			if which, ok := strings.CutPrefix(string(text), r.marker); ok {
				proto.Constants[i] = guards[which[0]]
			}
			r.program.bulky = r.program.bulky || len(text) >= longString
		}
	}
	sites := make([]*site, len(proto.Code))
	for pc, position := range proto.DbgSourcePositions {
		sites[pc], proto.DbgSourcePositions[pc] = r.siteAt(position), r.line(position)
		if proto.DbgSourcePositions[pc] <= 0 && pc > 0 {
			proto.DbgSourcePositions[pc] = proto.DbgSourcePositions[pc-1]
		}
	}
	r.program.sites[proto] = sites
	for _, inner := range proto.FunctionPrototypes {
		r.link(inner)
	}
}
