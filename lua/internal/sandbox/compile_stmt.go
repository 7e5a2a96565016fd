package sandbox

import (
	"slices"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// body compiles a block that begins with these locals, whose values are put there by other code.
func (c *compiler) body(stmts []ast.Stmt, names ...string) {
	c.enter(stmts)
	c.declare(c.reserve(len(names)), names...)
	end := len(stmts)
	for end > 0 && is[*ast.LabelStmt](stmts[end-1]) {
		end--
	}
	c.statements(stmts[:end])
	for _, s := range stmts[end:] { // the block's locals do not reach the labels at its end
		c.place(s.(*ast.LabelStmt).Name, c.block.base)
	}
	c.leave()
}

func is[T ast.PositionHolder](node ast.PositionHolder) bool {
	_, ok := node.(T)
	return ok
}

func (c *compiler) statements(stmts []ast.Stmt) {
	for _, s := range stmts {
		c.descend(s)
		c.statement(s)
		c.depth--
	}
}

func (c *compiler) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		c.assign(s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		c.define(s)
	case *ast.LocalAssignStmt:
		c.assignLocals(s)
	case *ast.FuncCallStmt:
		c.call(s.Expr.(*ast.FuncCallExpr), glua.OP_CALL, 0)
	case *ast.DoBlockStmt:
		c.body(s.Stmts)
	case *ast.IfStmt:
		skip := c.branch(s.Condition, false)
		c.body(s.Then)
		if len(s.Else) > 0 {
			end := c.jump()
			c.land(skip...)
			c.body(s.Else)
			skip = []int{end}
		}
		c.land(skip...)
	case *ast.ReturnStmt:
		c.giveBack(s.Exprs)
	case *ast.BreakStmt:
		c.goTo(loopExit)
	case *ast.GotoStmt:
		c.goTo(s.Label)
	case *ast.LabelStmt:
		c.place(s.Name, c.free)
	default:
		c.enter([]ast.Stmt{&ast.LabelStmt{Name: loopExit}})
		c.loop(s)
		c.place(loopExit, c.block.base)
		c.leave()
	}
}

func (c *compiler) loop(stmt ast.Stmt) {
	start, base, line := len(c.Code), c.free, c.line
	switch s := stmt.(type) {
	case *ast.WhileStmt:
		done := c.branch(s.Condition, false)
		c.body(s.Stmts)
		c.line = line
		c.aim(start, c.jump())
		c.land(done...)
	case *ast.RepeatStmt:
		c.enter(s.Stmts)
		c.statements(s.Stmts)
		done := c.branch(s.Condition, true)
		c.release()
		c.aim(start, c.jump())
		c.land(done...)
		c.leave()
	case *ast.NumberForStmt:
		bounds := []ast.Expr{s.Init, s.Limit, s.Step}
		if s.Step == nil {
			bounds[2] = at(line, &ast.NumberExpr{Value: "1"})
		}
		if slices.ContainsFunc(bounds, mayBeText) {
			c.guarded(guardBounds, site{line: line}, len(bounds), bounds...)
		} else {
			c.list(bounds, len(bounds))
		}
		c.line = line
		prepare := c.emit(glua.OP_FORPREP, base, 0, 0)
		c.body(s.Stmts, s.Name)
		c.land(prepare)
		c.line = line
		c.aim(prepare+1, c.emit(glua.OP_FORLOOP, base, 0, 0))
	case *ast.GenericForStmt:
		c.list(s.Exprs, 3)
		first := c.jump()
		c.body(s.Stmts, s.Names...)
		c.land(first)
		c.emitAt(site{line: line, left: nameOf(s.Exprs[0]), loop: true}, glua.OP_TFORLOOP, base, 0, len(s.Names))
		c.aim(first+1, c.jump())
	}
}

// mayBeText reports whether e is anything but a numeral or arithmetic.
func mayBeText(e ast.Expr) bool {
	switch e.(type) {
	case *ast.NumberExpr, *ast.UnaryMinusOpExpr, *ast.UnaryLenOpExpr, *ast.ArithmeticOpExpr:
		return false
	}
	return true
}

func (c *compiler) giveBack(values []ast.Expr) {
	base := c.free
	switch {
	case len(values) == 1 && !spreads(values[0]):
		c.emit(glua.OP_RETURN, c.inRegister(values[0]), 2, 0)
	case len(values) == 1 && is[*ast.FuncCallExpr](values[0]):
		c.call(values[0].(*ast.FuncCallExpr), glua.OP_TAILCALL, all)
	default:
		c.emit(glua.OP_RETURN, base, c.list(values, all)+1, 0)
	}
	c.free = base
}

// compileFunction compiles a function inside the current one, if there is one.
func (c *compiler) compileFunction(e *ast.FunctionExpr, level int) *function {
	outer := c.function
	f := &function{level: level, line: e.Line(), constants: map[glua.LValue]int{}, FunctionProto: &glua.FunctionProto{
		SourceName: c.program.name, LineDefined: e.Line(), LastLineDefined: e.LastLine(), NumParameters: uint8(len(e.ParList.Names)),
	}}
	if e.ParList.HasVargs {
		f.IsVarArg = glua.VarArgIsVarArg
	}
	c.function = f
	c.body(e.Stmts, e.ParList.Names...)
	c.emit(glua.OP_RETURN, 0, 1, 0)
	c.function = outer
	listStrings(f.FunctionProto)
	c.program.sites[f.FunctionProto] = f.sites
	return f
}
