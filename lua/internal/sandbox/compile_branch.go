package sandbox

import (
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// branch returns jumps that are taken if expr is as true as when. Otherwise the code runs on.
func (c *compiler) branch(expr ast.Expr, when bool) (jumps []int) {
	base := c.free
	c.descend(expr)
	switch e := expr.(type) {
	case ast.ConstExpr:
		if isFalse := is[*ast.NilExpr](e) || is[*ast.FalseExpr](e); isFalse != when {
			jumps = []int{c.jump()}
		}
	case *ast.UnaryNotOpExpr:
		jumps = c.branch(e.Expr, !when)
	case *ast.LogicalOpExpr:
		jumps = c.either(e, when, c.branch)
	case *ast.RelationalOpExpr:
		jumps = []int{c.compare(e, when)}
	default:
		c.emit(glua.OP_TEST, c.inRegister(e), 0, bit(when))
		jumps = []int{c.jump()}
	}
	c.free, c.depth = base, c.depth-1
	return jumps
}

// decide is branch, but its jumps leave the value of expr in the next register.
func (c *compiler) decide(expr ast.Expr, when bool) (jumps []int) {
	result := c.free
	c.descend(expr)
	switch e := expr.(type) {
	case *ast.LogicalOpExpr:
		jumps = c.either(e, when, c.decide)
	case *ast.RelationalOpExpr:
		otherwise := c.compare(e, !when)
		c.emit(glua.OP_LOADBOOL, result, bit(when), 0)
		jumps = []int{c.jump()}
		c.land(otherwise)
	default:
		c.emit(glua.OP_TEST, c.push(e), 0, bit(when))
		jumps = []int{c.jump()}
	}
	c.free, c.depth = result, c.depth-1
	return jumps
}

// either does test, which is branch or decide, for an "and" or an "or".
func (c *compiler) either(e *ast.LogicalOpExpr, when bool, test func(ast.Expr, bool) []int) []int {
	if leftIsEnough := when == (e.Operator == "or"); leftIsEnough {
		return append(test(e.Lhs, when), test(e.Rhs, when)...)
	}
	otherwise := c.branch(e.Lhs, !when)
	jumps := test(e.Rhs, when)
	c.land(otherwise...)
	return jumps
}

var comparisonOps = map[string]int{"==": glua.OP_EQ, "~=": glua.OP_EQ, "<": glua.OP_LT, ">": glua.OP_LT, "<=": glua.OP_LE, ">=": glua.OP_LE}

func (c *compiler) compare(e *ast.RelationalOpExpr, when bool) (jump int) {
	s := site{line: e.Line()}.of(e.Lhs, e.Rhs)
	left, right := c.operand(e.Lhs), c.operand(e.Rhs)
	if e.Operator[0] == '>' {
		left, right, s.left, s.right = right, left, s.right, s.left
	}
	c.emitAt(s, comparisonOps[e.Operator], bit(when != (e.Operator == "~=")), left, right)
	return c.jump()
}
