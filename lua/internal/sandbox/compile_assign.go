package sandbox

import (
	"slices"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// define compiles the assignment that "function name() end" is short for.
func (c *compiler) define(s *ast.FuncDefStmt) {
	target := s.Name.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: at(s.Line(), &ast.StringExpr{Value: s.Name.Method})}
		s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
	}
	c.assign([]ast.Expr{at(s.Line(), target)}, []ast.Expr{s.Func})
}

func (c *compiler) assignLocals(s *ast.LocalAssignStmt) {
	first := c.free
	if len(s.Names) == 1 && len(s.Exprs) == 1 && is[*ast.FunctionExpr](s.Exprs[0]) {
		c.declare(c.reserve(1), s.Names...)
		f, outer := c.scope, c.standIns[c.scope.name]
		if s.LastLine() == 0 { // the parser sets it for "local function f", but not for "local f = function"
			c.visible[f.name], c.standIns[f.name] = f.hides, f
		}
		c.into(first, s.Exprs[0])
		c.visible[f.name], c.standIns[f.name] = f, outer
		return
	}
	c.list(s.Exprs, len(s.Names))
	c.declare(first, s.Names...)
}

// readGlobal reads a global. Inside "local f = function", the local serves if there turns out to be no global f.
func (c *compiler) readGlobal(to int, name string, s site) {
	if l := c.standIns[name]; l != nil {
		s.standIn = 1 + c.upvalue(l)
	} else {
		c.note(mention{kind: readsGlobal, name: name, line: s.line})
	}
	c.emitAt(s, glua.OP_GETGLOBAL, to, c.constant(glua.LString(name)), 0)
}

// assign works out all the places and values, and then stores from the right, as Lua does.
func (c *compiler) assign(targets, values []ast.Expr) {
	base, line := c.free, c.line
	sites := make([]site, len(targets))
	if len(targets) > maxRegisters {
		c.tooBig("targets in one assignment")
	}
	for i, target := range targets {
		sites[i] = c.noteTarget(target, line)
	}
	if len(targets) == 1 && len(values) == 1 {
		c.storeTo(targets[0], values[0], sites[0])
		return
	}
	for _, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			field.Object = c.pin(field.Object, targets)
			field.Key = c.pin(field.Key, targets)
		}
	}
	first := c.free
	c.list(values, len(targets))
	for i, target := range slices.Backward(targets) {
		c.storeTo(target, c.held(first+i), sites[i])
	}
	c.free = base
}

// pin works out a part of a place. A local is left where it is, unless it is one of the targets.
func (c *compiler) pin(part ast.Expr, targets []ast.Expr) ast.Expr {
	register := c.inRegister(part)
	for _, target := range targets {
		if set, ok := c.registerOf(target); ok && set == register {
			return c.held(c.push(part))
		}
	}
	return c.held(register)
}

func (c *compiler) storeTo(target, value ast.Expr, s site) {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		c.guarded(guardField, s, 0, field.Object, field.Key, value)
		return
	}
	name := target.(*ast.IdentExpr).Value
	quoted := at(s.line, &ast.StringExpr{Value: name})
	switch variable := c.visible[name]; {
	case variable == nil:
		c.guarded(guardGlobal, s, 0, quoted, value)
	case variable.level < c.level:
		result := c.guarded(guardUpvalue, s, 1, quoted, value)
		c.emit(glua.OP_SETUPVAL, result, c.upvalue(variable), 0)
		c.free = result
	default:
		c.into(variable.register, value)
	}
}

// constructor makes a table in the next register. Its list is stored in batches.
func (c *compiler) constructor(e *ast.TableExpr) {
	t := c.reserve(1)
	create := c.emit(glua.OP_NEWTABLE, t, 0, 0)
	items, named := 0, 0
	flush := func(count int) {
		if batch := (items-1)/glua.FieldsPerFlush + 1; batch <= maxOperand {
			c.emit(glua.OP_SETLIST, t, count, batch)
		} else {
			c.emit(glua.OP_SETLIST, t, count, 0)
			c.emit(0, 0, batch, 0) // not an instruction, but the number alone
		}
		c.free = t + 1
	}
	for i, field := range e.Fields {
		switch base := c.free; {
		case is[*ast.StringExpr](field.Key):
			named++
			c.noteField(field.Key)
			c.emit(glua.OP_SETTABLEKS, t, c.operand(field.Key), c.operand(field.Value))
			c.free = base
		case field.Key != nil:
			c.guarded(guardField, site{line: field.Key.Line()}, 0, c.held(t), field.Key, field.Value)
		case i == len(e.Fields)-1 && spreads(field.Value):
			items++
			c.spread(field.Value, all)
			flush(0)
		default:
			c.push(field.Value)
			if items++; items%glua.FieldsPerFlush == 0 {
				flush(glua.FieldsPerFlush)
			}
		}
	}
	if waiting := c.free - (t + 1); waiting > 0 {
		flush(waiting)
	}
	c.Code[create] |= uint32(min(named, maxOperand)<<shiftC | min(items, maxOperand))
}
