package sandbox

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// gopher-lua stores a constructor's list in batches. It stores the wrong items if
// a keyed field or a last call comes right after a full batch, or after 511 batches.
const (
	batchItems = 50
	maxItems   = 511 * batchItems
)

func (r *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	line, items := e.Line(), 0
	var fields []*ast.Field
	for i, field := range e.Fields {
		last, afterBatch := i == len(e.Fields)-1, items > 0 && items%batchItems == 0
		field.Value = r.expr(field.Value)
		if field.Key != nil || !last {
			single(field.Value) // or a keyed call that comes last is added to the list too
		}
		place := len(fields)
		switch {
		case field.Key != nil:
			field.Key = r.key(field.Key)
			if afterBatch {
				place--
			}
		case items == maxItems:
			panic(&Error{Line: line, Message: fmt.Sprintf("a table is written with more than %d items; split it", maxItems), Err: ErrLimit})
		case last && afterBatch:
			e.Fields = fields
			spread := r.guarded(guardSpread, site{line: line}, e, at(line, &ast.NumberExpr{Value: strconv.Itoa(items)}))
			spread.Args = append(spread.Args, field.Value)
			return spread
		default:
			items++
		}
		fields = slices.Insert(fields, place, field)
	}
	e.Fields = fields
	return e
}

func (r *rewriter) key(key ast.Expr) ast.Expr {
	r.noteField(key)
	if _, named := key.(*ast.StringExpr); named {
		return r.expr(key)
	}
	s := site{line: key.Line()}
	return r.guarded(guardKey, s, r.expr(key))
}
