package fray_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyInternalGoExportsWhatIsInternalOrForeign(t *testing.T) {
	for _, pkg := range layers {
		files, err := filepath.Glob(filepath.Join(pkg, "*.go"))
		if err != nil || len(files) == 0 {
			t.Fatalf("no source for package %s: %v", pkg, err)
		}
		for _, file := range files {
			if filepath.Base(file) == "internal.go" || strings.HasSuffix(file, "_test.go") {
				continue
			}
			for _, name := range leaks(t, file) {
				t.Errorf("%s exports something that mentions %s", file, name)
			}
		}
	}
}

// leaks lists the names from internal packages and other modules that a file has
// in its exported types, signatures and constants.
func leaks(t *testing.T, name string) (found []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	hidden := map[string]bool{}
	for _, spec := range file.Imports {
		pkg := strings.Trim(spec.Path.Value, `"`)
		local := strings.TrimPrefix(path.Base(pkg), "go-")
		if spec.Name != nil {
			local = spec.Name.Name
		}
		hidden[local] = isInternal(pkg) || isForeign(pkg)
	}
	ast.FileExports(file)
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.FuncDecl:
			return n.Recv == nil || ast.IsExported(firstName(n.Recv.List[0].Type))
		case *ast.GenDecl:
			for _, spec := range n.Specs {
				if v, ok := spec.(*ast.ValueSpec); ok && (n.Tok == token.CONST || v.Type != nil) {
					v.Values = nil // a number, or a variable that states its type, may get its value anywhere
				}
			}
		case *ast.SelectorExpr:
			if hidden[firstName(n.X)] {
				found = append(found, firstName(n.X)+"."+n.Sel.Name)
			}
		}
		return true
	})
	return found
}

func firstName(e ast.Expr) string {
	for node := range ast.Preorder(e) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
