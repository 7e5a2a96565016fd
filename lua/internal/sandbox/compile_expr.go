package sandbox

import (
	"fmt"
	"math"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A heldExpr stands for a value that is already in a register.
type heldExpr struct {
	ast.ExprBase
	register int
}

func (c *compiler) held(register int) ast.Expr { return at(c.line, &heldExpr{register: register}) }

func (c *compiler) registerOf(expr ast.Expr) (int, bool) {
	switch e := expr.(type) {
	case *heldExpr:
		return e.register, true
	case *ast.IdentExpr:
		if l := c.visible[e.Value]; l != nil && l.level == c.level {
			return l.register, true
		}
	}
	return 0, false
}

// literal returns the constant that a string, a numeral or arithmetic on numerals stands for.
func (c *compiler) literal(expr ast.Expr) (int, bool) {
	if e, ok := expr.(*ast.StringExpr); ok {
		c.program.bulky = c.program.bulky || len(e.Value) >= longString
		return c.constant(glua.LString(e.Value)), true
	}
	n, ok := fold(expr, maxFolded)
	if !ok || math.IsNaN(n) || n == 0 && math.Signbit(n) { // as keys of constants, NaN is never found and -0 is 0
		return 0, false
	}
	return c.constant(glua.LNumber(n)), true
}

// maxFolded is how deep fold looks, since it is tried again at each level of an expression.
const maxFolded = 8

// fold works out arithmetic on numerals alone.
func fold(expr ast.Expr, depth int) (float64, bool) {
	if depth < 0 {
		return 0, false
	}
	switch e := expr.(type) {
	case *ast.NumberExpr:
		n, ok := readNumber(e.Value)
		if !ok {
			panic(&Error{Line: e.Line(), Message: fmt.Sprintf("%q is not a number", clip(e.Value))})
		}
		return n, true
	case *ast.UnaryMinusOpExpr:
		n, ok := fold(e.Expr, depth-1)
		return -n, ok
	case *ast.ArithmeticOpExpr:
		x, xOK := fold(e.Lhs, depth-1)
		y, yOK := fold(e.Rhs, depth-1)
		if op := arithmetic[e.Operator]; op != nil && xOK && yOK {
			return op(x, y), true
		}
	}
	return 0, false
}

// push puts the first value of e in the next register, and returns that.
func (c *compiler) push(e ast.Expr) int {
	c.into(c.free, e)
	return c.reserve(1)
}

// inRegister is push, but leaves a local where it is.
func (c *compiler) inRegister(e ast.Expr) int {
	if register, ok := c.registerOf(e); ok {
		return register
	}
	return c.push(e)
}

// operand is inRegister for an instruction that can also read a constant.
func (c *compiler) operand(e ast.Expr) int {
	if index, ok := c.literal(e); ok && index < constantFlag {
		return index | constantFlag
	}
	return c.inRegister(e)
}

var arithmeticOps = map[string]int{"+": glua.OP_ADD, "-": glua.OP_SUB, "*": glua.OP_MUL, "/": glua.OP_DIV}

// into puts the first value of expr in a register. A local may be both that register
// and a part of expr, since only the last instruction writes to it.
func (c *compiler) into(to int, expr ast.Expr) {
	base := c.free
	if is[*ast.FuncCallExpr](expr) || is[*ast.Comma3Expr](expr) {
		c.spread(expr, 1)
		c.move(to, base)
	} else if from, ok := c.registerOf(expr); ok {
		c.move(to, from)
	} else if index, ok := c.literal(expr); ok {
		c.emit(glua.OP_LOADK, to, index, 0)
	} else {
		c.descend(expr)
		c.compute(to, expr)
		c.depth--
	}
	c.free = base
}

func (c *compiler) compute(to int, expr ast.Expr) {
	s := site{line: c.line}
	switch e := expr.(type) {
	case *ast.NilExpr:
		c.emit(glua.OP_LOADNIL, to, to, 0)
	case *ast.TrueExpr, *ast.FalseExpr:
		c.emit(glua.OP_LOADBOOL, to, bit(is[*ast.TrueExpr](e)), 0)
	case *ast.IdentExpr:
		if l := c.visible[e.Value]; l != nil {
			c.emit(glua.OP_GETUPVAL, to, c.upvalue(l), 0)
		} else {
			c.readGlobal(to, e.Value, s)
		}
	case *ast.AttrGetExpr:
		c.noteMember(e)
		// Not OP_GETTABLEKS, which allocates its key anew for each call of an __index function.
		c.emitAt(s.of(e.Object, e.Key), glua.OP_GETTABLE, to, c.inRegister(e.Object), c.operand(e.Key))
	case *ast.ArithmeticOpExpr:
		switch s = s.of(e.Lhs, e.Rhs); e.Operator {
		case "%":
			c.operate(to, guardModulo, s, e.Lhs, e.Rhs)
		case "^":
			c.move(to, c.guarded(guardPower, s, 1, e.Lhs, e.Rhs))
		default:
			c.emitAt(s, arithmeticOps[e.Operator], to, c.operand(e.Lhs), c.operand(e.Rhs))
		}
	case *ast.UnaryMinusOpExpr:
		c.emitAt(s.of(e.Expr, nil), glua.OP_UNM, to, c.operand(e.Expr), 0)
	case *ast.UnaryNotOpExpr:
		c.emit(glua.OP_NOT, to, c.inRegister(e.Expr), 0)
	case *ast.UnaryLenOpExpr:
		c.operate(to, guardLength, s.of(e.Expr, nil), e.Expr)
	case *ast.StringConcatOpExpr:
		parts := chain(e)
		for _, part := range parts {
			s.operands = append(s.operands, nameOf(part))
		}
		c.move(to, c.guarded(guardConcat, s, 1, parts...))
	case *ast.LogicalOpExpr:
		decided := c.decide(e.Lhs, e.Operator == "or")
		result := c.push(e.Rhs)
		c.land(decided...)
		c.move(to, result)
	case *ast.RelationalOpExpr:
		holds := c.compare(e, true)
		c.emit(glua.OP_LOADBOOL, to, 0, 1) // skips the next
		c.land(holds)
		c.emit(glua.OP_LOADBOOL, to, 1, 0)
	case *ast.TableExpr:
		base := c.pushGuard(guardMade)
		c.constructor(e)
		c.move(to, c.finishCall(s, glua.OP_CALL, base, 1))
	case *ast.FunctionExpr:
		base := c.pushGuard(guardMade)
		c.closure(e)
		c.move(to, c.finishCall(s, glua.OP_CALL, base, 1))
	default:
		panic(fmt.Sprintf("unknown expression %T", e))
	}
}

// chain returns the operands of a run of .. operators.
func chain(e *ast.StringConcatOpExpr) (parts []ast.Expr) {
	var rest ast.Expr
	for ok := true; ok; e, ok = rest.(*ast.StringConcatOpExpr) {
		parts, rest = append(parts, e.Lhs), e.Rhs
	}
	return append(parts, rest)
}
