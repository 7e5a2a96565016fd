package sandbox

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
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
func Compile(name string, source []byte, limits Limits) (*Program, error) {
	if most := limits.filled().SourceBytes; len(source) > most {
		return nil, &Error{name, 0, fmt.Sprintf("the script is longer than the limit of %s", byteSize(int64(most))), ErrLimit}
	}
	if err := checkGopherLua(); err != nil {
		return nil, &Error{name, 0, err.Error(), err}
	}
	return compile(name, source)
}

func compile(name string, source []byte) (p *Program, err error) {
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
	c := &compiler{program: p, visible: map[string]*local{}, standIns: map[string]*local{}, fields: map[string]bool{}}
	top := at(1, &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: chunk})
	p.proto = c.compileFunction(top, 0).FunctionProto
	p.fields = slices.Sorted(maps.Keys(c.fields))
	return p, nil
}

// A compiler turns gopher-lua's syntax tree into code for its machine, with guards
// in place of whatever allocates or stores. It panics with an *Error.
//
// gopher-lua's own compiler is not used: it gets jumps, upvalues and the reuse
// of registers wrong in ordinary code, and gives no sign.
type compiler struct {
	*function
	program  *Program
	scope    *local            // the last one declared
	visible  map[string]*local // nil for a global
	standIns map[string]*local // each f whose "local f = function" is being compiled
	fields   map[string]bool
	depth    int
}

// maxDepth bounds the compiler's recursion.
const maxDepth = 250

// descend moves on to a node inside the current one. The caller takes depth back.
func (c *compiler) descend(node ast.PositionHolder) {
	c.line = cmp.Or(node.Line(), c.line)
	if c.depth++; c.depth > maxDepth {
		panic(tooDeep(c.line))
	}
}

func tooDeep(line int) *Error {
	return &Error{Line: line, Message: fmt.Sprintf("the code nests or chains more than %d deep; break it up", maxDepth), Err: ErrLimit}
}

// emitAt adds an instruction that may fail, with what the source said there.
func (c *compiler) emitAt(s site, op, a, left, right int) {
	c.line, s.scope, s.program = s.line, c.scope, c.program
	pc := c.emit(op, a, left, right)
	c.sites[pc] = &s
}

func at[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	return node
}
