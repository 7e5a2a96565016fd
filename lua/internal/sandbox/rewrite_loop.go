package sandbox

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"
)

// In gopher-lua a break leaves open the upvalues of the blocks inside the loop, so
// a closure made there goes on to read other variables. A goto closes them.

type loop struct {
	closures int    // that its function had when the loop began
	exit     string // the label after it, if a break needs one
}

func (r *rewriter) loop(s ast.Stmt) []ast.Stmt {
	line, outer, this := s.Line(), r.function.loop, &loop{closures: r.function.closures}
	r.function.loop = this
	stmts := r.statement(s)
	r.function.loop = outer
	if this.exit == "" {
		return stmts
	}
	stmts = append(stmts, at(line, &ast.LabelStmt{Name: this.exit}))
	return []ast.Stmt{at(line, &ast.DoBlockStmt{Stmts: stmts})}
}

func (r *rewriter) leave(s *ast.BreakStmt) ast.Stmt {
	this := r.function.loop
	if this == nil || this.closures == r.function.closures {
		return s
	}
	if this.exit == "" {
		this.exit = fmt.Sprintf("(break %d)", len(r.sites)) // each closure has a site
	}
	return at(s.Line(), &ast.GotoStmt{Label: this.exit})
}

// iteration rewrites what follows "in", and fills it out to the three values that
// the loop reads. gopher-lua would leave the rest as earlier code left them.
func (r *rewriter) iteration(values []ast.Expr) []ast.Expr {
	line := values[0].Line()
	values = r.exprs(values)
	switch last := values[len(values)-1].(type) {
	case *ast.FuncCallExpr:
		if !last.AdjustRet {
			return values
		}
	case *ast.Comma3Expr:
		if !last.AdjustRet {
			return values
		}
	}
	for len(values) < 3 {
		values = append(values, at(line, &ast.NilExpr{}))
	}
	return values
}
