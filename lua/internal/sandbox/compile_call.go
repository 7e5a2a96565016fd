package sandbox

import (
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// all, as a count of values, is however many there turn out to be.
const all = -1

// spreads reports whether e gives all its values when it comes last in a list.
func spreads(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// list puts values in the next registers, cut or filled out to want. It returns
// their count, which is all only if want is and the last value spreads.
func (c *compiler) list(values []ast.Expr, want int) int {
	base := c.free
	for i, e := range values {
		switch {
		case i < len(values)-1 || !spreads(e):
			c.push(e)
		case want == all:
			c.spread(e, all)
			return all
		default:
			c.spread(e, max(want-i, 0))
		}
	}
	if want == all {
		return len(values)
	}
	if missing := base + want - c.free; missing > 0 {
		c.emit(glua.OP_LOADNIL, c.reserve(missing), base+want-1, 0)
	}
	c.free = base + want
	return want
}

// spread puts this many values of a call or of ... in the next registers.
func (c *compiler) spread(e ast.Expr, want int) {
	if call, ok := e.(*ast.FuncCallExpr); ok {
		c.call(call, glua.OP_CALL, want)
		return
	}
	if c.IsVarArg == 0 {
		panic(&Error{Line: e.Line(), Message: "cannot use '...' outside a vararg function"})
	}
	c.program.bulky = true
	c.emit(glua.OP_VARARG, c.reserve(max(want, 0)), want+1, 0)
}

func (c *compiler) call(e *ast.FuncCallExpr, op, want int) {
	c.descend(e)
	c.noteCall(e)
	base, s := c.free, site{line: e.Line(), left: calleeOf(e), receiver: nameOf(e.Receiver), call: true}
	if len(e.Args) > 0 {
		s.right = nameOf(e.Args[0])
	}
	if e.Func != nil {
		c.push(e.Func)
	} else {
		c.emitAt(s, glua.OP_SELF, base, c.inRegister(e.Receiver), c.operand(at(s.line, &ast.StringExpr{Value: e.Method})))
		c.free = base
		c.reserve(2)
	}
	if c.list(e.Args, all) == all {
		c.free = base // a size of 0 tells the machine to count the arguments
	}
	if e.Func == nil { // so that a host can say why a method failed
		c.DbgCalls = append(c.DbgCalls, glua.DbgCall{Name: e.Method, Pc: len(c.Code)})
	}
	c.finishCall(s, op, base, want)
	c.depth--
}

// finishCall calls the function at base with the registers above it, and leaves its results there.
func (c *compiler) finishCall(s site, op, base, want int) int {
	c.emitAt(s, op, base, c.free-base, want+1)
	c.free = base
	return c.reserve(max(want, 0))
}

func (c *compiler) pushGuard(g guard) int {
	base := c.reserve(1)
	c.emit(glua.OP_LOADK, base, c.constant(g), 0)
	return base
}

// guarded calls g and returns the register of its first result. Where Lua's own instruction
// would read a local in place, after the other operands have been worked out, so does this.
func (c *compiler) guarded(g guard, s site, want int, args ...ast.Expr) int {
	base, inPlace := c.pushGuard(g), g != guardConcat && g != guardBounds
	for _, arg := range args {
		if _, ok := c.registerOf(arg); ok && inPlace {
			c.reserve(1)
		} else {
			c.push(arg)
		}
	}
	for i, arg := range args {
		if from, ok := c.registerOf(arg); ok && inPlace {
			c.move(base+1+i, from)
		}
	}
	return c.finishCall(s, glua.OP_CALL, base, want)
}

// operate puts the result of g in a register, in one step beyond those that work out the operands.
func (c *compiler) operate(to int, g oneStepGuard, s site, operands ...ast.Expr) {
	copies := bit(to != c.free)
	anyHeld := false // registers are copied together
	for _, e := range operands {
		_, isHeld := c.registerOf(e)
		_, isLiteral := c.literal(e)
		copies, anyHeld = copies+bit(isLiteral), anyHeld || isHeld
	}
	c.move(to, c.guarded(g[copies+bit(anyHeld)], s, 1, operands...))
}

// closure makes a function in the next register.
func (c *compiler) closure(e *ast.FunctionExpr) {
	inner := c.compileFunction(e, c.level+1)
	if len(c.FunctionPrototypes) > maxWide {
		c.tooBig("functions inside it")
	}
	c.emit(glua.OP_CLOSURE, c.reserve(1), len(c.FunctionPrototypes), 0)
	c.FunctionPrototypes = append(c.FunctionPrototypes, inner.FunctionProto)
	for _, l := range inner.upvalues { // these are not run: they say where each upvalue is
		if l.level == c.level {
			c.emit(glua.OP_MOVE, 0, l.register, 0)
		} else {
			c.emit(glua.OP_GETUPVAL, 0, c.upvalue(l), 0)
		}
	}
}
