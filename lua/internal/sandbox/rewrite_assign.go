package sandbox

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// definition returns the assignment that "function name() end" is short for.
func definition(s *ast.FuncDefStmt) *ast.AssignStmt {
	target := s.Name.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: at(s.Line(), &ast.StringExpr{Value: s.Name.Method})}
		s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
	}
	return at(s.Line(), &ast.AssignStmt{Lhs: []ast.Expr{at(s.Line(), target)}, Rhs: []ast.Expr{s.Func}})
}

func (r *rewriter) localAssignment(s *ast.LocalAssignStmt) []ast.Stmt {
	if len(s.Names) == 1 && len(s.Exprs) == 1 {
		if fn, ok := s.Exprs[0].(*ast.FunctionExpr); ok {
			// The function sees its own name only if it stands here unwrapped.
			r.declare(s.Names...)
			r.body(fn)
			made := r.guarded(guardMade, site{line: s.Line()}, at(s.Line(), &ast.IdentExpr{Value: s.Names[0]}))
			return []ast.Stmt{s, at(s.Line(), &ast.FuncCallStmt{Expr: made})}
		}
	}
	s.Exprs = r.exprs(s.Exprs)
	r.declare(s.Names...)
	return []ast.Stmt{s}
}

// assignment guards each store. gopher-lua gets "a, b = b, a" wrong, so several
// targets or values go through temporaries, whose names cannot be typed.
func (r *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	line := s.Line()
	sites := make([]site, len(s.Lhs))
	for i, target := range s.Lhs {
		sites[i] = r.target(target, line)
	}
	values := r.exprs(s.Rhs)
	if len(s.Lhs) == 1 && len(values) == 1 && !r.clobbers(s.Lhs[0], values[0]) {
		return r.storeTo(s.Lhs[0], values[0], sites[0])
	}

	places, results := at(line, &ast.LocalAssignStmt{}), at(line, &ast.LocalAssignStmt{Exprs: values})
	temporary := func(in *ast.LocalAssignStmt) ast.Expr {
		name := fmt.Sprintf("(%d)", len(places.Names)+len(results.Names))
		in.Names = append(in.Names, name)
		return at(line, &ast.IdentExpr{Value: name})
	}
	var stores []ast.Stmt
	for i, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			single(field.Key)
			places.Exprs = append(places.Exprs, field.Object, field.Key)
			field.Object, field.Key = temporary(places), temporary(places)
		}
		stores = append(stores, r.storeTo(target, temporary(results), sites[i]))
	}
	stores = append(stores, results)
	if len(places.Names) > 0 {
		stores = append(stores, places)
	}
	slices.Reverse(stores) // Lua stores from the right
	return at(line, &ast.DoBlockStmt{Stmts: stores})
}

// clobbers reports whether gopher-lua might overwrite a local before it has finished
// with the value, as it does in "a = f(a)" if a is the last parameter.
func (r *rewriter) clobbers(target, value ast.Expr) bool {
	switch value.(type) {
	case ast.ConstExpr, *ast.IdentExpr, *ast.ArithmeticOpExpr:
		return false
	}
	name, ok := target.(*ast.IdentExpr)
	if !ok {
		return false
	}
	variable := r.scope.find(name.Value)
	return variable != nil && variable.level == r.function.level
}

// target rewrites the parts of what is assigned to, and notes the store for Check.
func (r *rewriter) target(target ast.Expr, line int) site {
	s := site{line: line}
	root := target
	if field, ok := target.(*ast.AttrGetExpr); ok {
		s.left = nameOf(field.Object)
		r.noteField(field.Key)
		for inner := field; ok; inner, ok = root.(*ast.AttrGetExpr) {
			root = inner.Object
		}
		field.Object, field.Key = r.expr(field.Object), r.expr(field.Key)
	}
	if name, ok := root.(*ast.IdentExpr); ok {
		r.noteStore(name.Value, s, root == target)
	}
	return s
}

func (r *rewriter) storeTo(target, value ast.Expr, s site) ast.Stmt {
	call := func(g guard, args ...ast.Expr) ast.Stmt {
		return at(s.line, &ast.FuncCallStmt{Expr: r.guarded(g, s, args...)})
	}
	if field, ok := target.(*ast.AttrGetExpr); ok {
		return call(guardField, field.Object, field.Key, value)
	}
	name := target.(*ast.IdentExpr).Value
	quoted := at(s.line, &ast.StringExpr{Value: name})
	switch variable := r.resolve(name, s.line); {
	case variable == nil:
		return call(guardGlobal, quoted, value)
	case variable.level < r.function.level:
		value = r.guarded(guardUpvalue, s, quoted, value)
	}
	return at(s.line, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}
