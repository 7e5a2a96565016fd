package sandbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A mention is a use of a name that Check may find fault with.
type mention struct {
	kind   mentionKind
	name   string // of the variable; for a store, the words for what is changed
	member string
	line   int
	scope  *local
}

type mentionKind int

const (
	readsGlobal mentionKind = iota
	readsMember             // of a global
	stores                  // from inside a function, to what the top level declared
)

// Check lists, in line order and without running p, its reads of globals and library
// functions that neither vm nor p defines. With frozen set it also lists the stores
// inside functions to globals and top-level locals; those wrap [ErrFrozen], and are
// harmless only if the function runs while the script loads and never after.
func (vm *VM) Check(p *Program, frozen bool) []*Error {
	var faults []*Error
	globals := append(vm.globalNames(), slices.Sorted(maps.Keys(p.defines))...)
	seen := map[Error]bool{}
	for _, m := range p.mentions {
		fault := Error{File: p.name, Line: m.line}
		value := vm.L.G.Global.RawGetString(m.name)
		switch {
		case m.kind == stores:
			if frozen {
				fault.Message, fault.Err = frozenMessage(m.name), ErrFrozen
			}
		case p.defines[m.name] || vm.declared[m.name]:
		case m.kind == readsGlobal && value == glua.LNil:
			fault.Message = undefinedGlobal(m.name, append(m.scope.names(), globals...))
		case m.kind == readsMember && libraries[m.name] != nil && !slices.Contains(p.fields, m.member):
			if t, ok := value.(*glua.LTable); ok && t.RawGetString(m.member) == glua.LNil {
				fault.Message = undefinedMember(m.name, m.member, t)
			}
		}
		if fault.Message != "" && !seen[fault] {
			seen[fault] = true
			if faults = append(faults, &fault); len(faults) == maxFaults {
				break
			}
		}
	}
	slices.SortStableFunc(faults, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
	return faults
}

const maxFaults = 100

func (c *compiler) note(m mention) {
	m.scope = c.scope
	c.program.mentions = append(c.program.mentions, m)
}

func (c *compiler) noteField(key ast.Expr) {
	if name, ok := key.(*ast.StringExpr); ok {
		c.fields[name.Value] = true
	}
}

func (c *compiler) noteMember(e *ast.AttrGetExpr) {
	object, isName := e.Object.(*ast.IdentExpr)
	key, isField := e.Key.(*ast.StringExpr)
	if isName && isField && c.visible[object.Value] == nil {
		c.note(mention{kind: readsMember, name: object.Value, member: key.Value, line: e.Line()})
	}
}

// noteTarget notes what is assigned to, and returns the site of the store.
func (c *compiler) noteTarget(target ast.Expr, line int) site {
	s, root := site{line: line}, target
	if field, ok := target.(*ast.AttrGetExpr); ok {
		s.left = nameOf(field.Object)
		c.noteField(field.Key)
		for ; ok; field, ok = root.(*ast.AttrGetExpr) {
			root = field.Object
		}
	}
	if name, ok := root.(*ast.IdentExpr); ok {
		c.noteStore(name.Value, s, root == target)
	}
	return s
}

// noteStore notes a store to a variable itself, or to the table in it that s names.
func (c *compiler) noteStore(variable string, s site, itself bool) {
	declared := c.visible[variable]
	if declared == nil && itself {
		c.program.defines[variable] = true
	}
	if c.level == 0 || declared != nil && declared.level > 0 {
		return
	}
	what := "the table " + s.left
	switch {
	case itself && declared == nil:
		what = "the global " + variable
	case itself:
		what = "the local " + variable
	case slices.Contains(strings.Split(s.left, "."), "vars"):
		return
	}
	c.note(mention{kind: stores, name: what, line: s.line})
}

// noteCall notes a call of a library function that changes its first argument.
func (c *compiler) noteCall(e *ast.FuncCallExpr) {
	if len(e.Args) > 0 && slices.Contains(mutators, calleeOf(e)) {
		if t, ok := e.Args[0].(*ast.IdentExpr); ok {
			c.noteStore(t.Value, site{line: e.Line(), left: t.Value}, false)
		}
	}
}

var mutators = []string{"table.insert", "table.remove", "table.sort", "rawset", "setmetatable"}
