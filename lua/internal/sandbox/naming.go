package sandbox

import "github.com/yuin/gopher-lua/ast"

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

// of returns s with the names of its operands.
func (s site) of(left, right ast.Expr) site {
	s.left, s.right = nameOf(left), nameOf(right)
	return s
}
