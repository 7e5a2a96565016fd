package sandbox

import "github.com/yuin/gopher-lua/ast"

func (r *rewriter) exprs(list []ast.Expr) []ast.Expr {
	for i, e := range list {
		list[i] = r.expr(e)
	}
	return list
}

func (r *rewriter) expr(expr ast.Expr) ast.Expr {
	if expr == nil {
		return nil
	}
	line := expr.Line()
	r.descend(line)
	defer func() { r.depth-- }()
	// operands gives expr a site that names them, and rewrites them.
	operands := func(left, right *ast.Expr) site {
		s := site{line: line, left: nameOf(*left), right: nameOf(*right)}
		expr.SetLine(r.newSite(s))
		*left, *right = r.expr(*left), r.expr(*right)
		return s
	}
	var none ast.Expr

	switch e := expr.(type) {
	case *ast.StringExpr:
		r.constant(e.Value, line)
	case *ast.Comma3Expr:
		r.program.bulky = true
	case *ast.NumberExpr:
		r.constant(e.Value, line)
	case *ast.IdentExpr:
		if r.resolve(e.Value, line) == nil {
			e.SetLine(r.newSite(site{line: line}))
			r.note(mention{kind: readsGlobal, name: e.Value, line: line})
		}
	case *ast.AttrGetExpr:
		r.noteMember(e)
		operands(&e.Object, &e.Key)
	case *ast.FuncCallExpr:
		r.noteCall(e)
		s := site{line: line, left: calleeOf(e), receiver: nameOf(e.Receiver)}
		if len(e.Args) > 0 {
			s.right = nameOf(e.Args[0])
		}
		s.call = true
		e.SetLine(r.newSite(s))
		r.constant(e.Method, line)
		e.Func, e.Receiver, e.Args = r.expr(e.Func), r.expr(e.Receiver), r.exprs(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.expr(e.Lhs), r.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		if e.Operator[0] == '>' { // compiled as < with its operands exchanged
			expr.SetLine(r.newSite(site{line: line, left: nameOf(e.Rhs), right: nameOf(e.Lhs)}))
			e.Lhs, e.Rhs = r.expr(e.Lhs), r.expr(e.Rhs)
		} else {
			operands(&e.Lhs, &e.Rhs)
		}
	case *ast.ArithmeticOpExpr:
		if s := operands(&e.Lhs, &e.Rhs); e.Operator == "^" {
			return r.guarded(guardPower, s, e.Lhs, e.Rhs)
		}
	case *ast.UnaryMinusOpExpr:
		operands(&e.Expr, &none)
	case *ast.UnaryLenOpExpr:
		operands(&e.Expr, &none)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expr(e.Expr)
	case *ast.StringConcatOpExpr:
		return r.concat(e)
	case *ast.TableExpr:
		return r.guarded(guardMade, site{line: line}, r.constructor(e))
	case *ast.FunctionExpr:
		r.body(e)
		return r.guarded(guardMade, site{line: line}, e)
	}
	return expr
}

func (r *rewriter) concat(e *ast.StringConcatOpExpr) ast.Expr {
	s := site{line: e.Line()}
	var parts []ast.Expr
	var rest ast.Expr
	for ok := true; ok; e, ok = rest.(*ast.StringConcatOpExpr) {
		parts, rest = append(parts, e.Lhs), e.Rhs
	}
	parts = append(parts, rest)
	for _, part := range parts {
		s.operands = append(s.operands, nameOf(part))
	}
	return r.guarded(guardConcat, s, r.exprs(parts)...)
}

func (r *rewriter) body(e *ast.FunctionExpr) {
	r.spend(functionWork, e.Line())
	outer := r.function
	outer.closures++
	r.function = &function{level: outer.level + 1, constants: map[string]bool{}}
	e.Stmts = r.block(e.Stmts, e.ParList.Names...)
	r.function = outer
}

// nameOf writes a variable, field or call as the source has it, and is empty for anything else.
func nameOf(expr ast.Expr) string { return shortName(expr, 6) }

func shortName(expr ast.Expr, parts int) string {
	if parts == 0 {
		return ""
	}
	switch e := expr.(type) {
	case *ast.IdentExpr:
		return clip(e.Value)
	case *ast.FuncCallExpr:
		if callee := shortName(e.Func, parts-1); callee != "" {
			return callee + "()"
		} else if receiver := shortName(e.Receiver, parts-1); receiver != "" {
			return receiver + ":" + clip(e.Method) + "()"
		}
	case *ast.AttrGetExpr:
		object := shortName(e.Object, parts-1)
		switch key := e.Key.(type) {
		case *ast.StringExpr:
			if key.Value == "" {
				return object + `[""]`
			}
			return object + "." + clip(key.Value)
		case *ast.NumberExpr:
			return object + "[" + clip(key.Value) + "]"
		}
		return object + "[" + shortName(e.Key, min(parts-1, 2)) + "]"
	}
	return ""
}

func calleeOf(e *ast.FuncCallExpr) string {
	if e.Func == nil {
		return nameOf(e.Receiver) + ":" + clip(e.Method)
	}
	return nameOf(e.Func)
}
