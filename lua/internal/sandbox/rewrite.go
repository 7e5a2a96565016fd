package sandbox

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"
)

// gopher-lua's compiler recurses over the tree, searches a function's constants one
// by one, and takes 16 KB for each function. These bound all three.
const (
	maxDepth     = 250
	compileWork  = 60_000_000
	functionWork = 20_000
)

// A rewriter puts guards into a syntax tree. It panics with an *Error.
//
// To learn which instruction came from which node, it gives a node a line number
// past the end of the file, firstSite plus the index of its site.
type rewriter struct {
	program   *Program
	marker    string // a string constant that starts so stands for a guard
	fields    map[string]bool
	sites     []*site
	firstSite int
	scope     *local
	function  *function
	depth     int
	work      int64
}

// A function is the one being rewritten; level 0 is the top of the script.
type function struct {
	level     int
	constants map[string]bool
	loop      *loop // the innermost, or nil
	closures  int   // met so far
}

// A local is a variable in scope, linked to those declared before it.
type local struct {
	name  string
	level int
	outer *local
}

func (l *local) find(name string) *local {
	for l != nil && l.name != name {
		l = l.outer
	}
	return l
}

func (l *local) names() (all []string) {
	for ; l != nil; l = l.outer {
		all = append(all, l.name)
	}
	return all
}

func (r *rewriter) declare(names ...string) {
	for _, name := range names {
		r.scope = &local{name, r.function.level, r.scope}
	}
}

// resolve returns the local called name, or nil for a global.
func (r *rewriter) resolve(name string, line int) *local {
	for l := r.scope; l != nil; l = l.outer {
		r.spend(1, line)
		if l.name == name {
			return l
		}
	}
	r.constant(name, line)
	return nil
}

func (r *rewriter) constant(text string, line int) {
	r.function.constants[text] = true
	r.spend(len(r.function.constants), line)
}

func (r *rewriter) spend(work, line int) {
	if r.work -= int64(work); r.work < 0 {
		panic(&Error{Line: line, Message: "the script has too many functions or constants to compile; split it into several", Err: ErrLimit})
	}
}

func (r *rewriter) descend(line int) {
	r.spend(r.depth, line)
	if r.depth++; r.depth > maxDepth {
		panic(tooDeep(line))
	}
}

func tooDeep(line int) *Error {
	return &Error{Line: line, Message: fmt.Sprintf("the code nests or chains more than %d deep; break it up", maxDepth), Err: ErrLimit}
}

// newSite returns the line number that stands for s.
func (r *rewriter) newSite(s site) int {
	s.scope, s.program = r.scope, r.program
	r.sites = append(r.sites, &s)
	return r.firstSite + len(r.sites) - 1
}

func (r *rewriter) siteAt(position int) *site {
	if i := position - r.firstSite; i >= 0 && i < len(r.sites) {
		return r.sites[i]
	}
	return nil
}

func (r *rewriter) line(position int) int {
	if s := r.siteAt(position); s != nil {
		return s.line
	}
	return position
}

func at[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	node.SetLastLine(line)
	return node
}

// guarded returns a call of g that has one result.
func (r *rewriter) guarded(g guard, s site, args ...ast.Expr) *ast.FuncCallExpr {
	for _, arg := range args {
		single(arg)
	}
	marker := r.marker + string(rune(g))
	r.constant(marker, s.line)
	return at(r.newSite(s), &ast.FuncCallExpr{Func: at(s.line, &ast.StringExpr{Value: marker}), Args: args, AdjustRet: true})
}

// single cuts a call or ... down to its first value.
func single(e ast.Expr) {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
}

func (r *rewriter) block(stmts []ast.Stmt, names ...string) []ast.Stmt {
	outer := r.scope
	r.declare(names...)
	stmts = r.statements(stmts)
	r.scope = outer
	return stmts
}

func (r *rewriter) statements(stmts []ast.Stmt) (out []ast.Stmt) {
	for _, s := range stmts {
		r.descend(s.Line())
		switch s.(type) {
		case *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt, *ast.GenericForStmt:
			out = append(out, r.loop(s)...)
		default:
			out = append(out, r.statement(s)...)
		}
		r.depth--
	}
	return out
}

func (r *rewriter) statement(stmt ast.Stmt) []ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		stmt = r.assignment(s)
	case *ast.FuncDefStmt:
		stmt = r.assignment(definition(s))
	case *ast.LocalAssignStmt:
		return r.localAssignment(s)
	case *ast.FuncCallStmt:
		s.Expr = r.expr(s.Expr)
	case *ast.DoBlockStmt:
		s.Stmts = r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition, s.Stmts = r.expr(s.Condition), r.block(s.Stmts)
	case *ast.RepeatStmt:
		outer := r.scope
		s.Stmts, s.Condition = r.statements(s.Stmts), r.expr(s.Condition)
		r.scope = outer
	case *ast.IfStmt:
		s.Condition, s.Then, s.Else = r.expr(s.Condition), r.block(s.Then), r.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step, s.Stmts = r.expr(s.Init), r.expr(s.Limit), r.expr(s.Step), r.block(s.Stmts, s.Name)
	case *ast.GenericForStmt:
		s.SetLine(r.newSite(site{line: s.Line(), left: nameOf(s.Exprs[0]), loop: true}))
		s.Exprs, s.Stmts = r.iteration(s.Exprs), r.block(s.Stmts, s.Names...)
	case *ast.BreakStmt:
		stmt = r.leave(s)
	case *ast.ReturnStmt:
		s.Exprs = r.exprs(s.Exprs)
	case *ast.LabelStmt, *ast.GotoStmt:
		r.spend(functionWork/4, s.Line()) // each label is tried against each goto
	}
	return []ast.Stmt{stmt}
}
