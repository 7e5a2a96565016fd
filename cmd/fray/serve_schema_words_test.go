package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/frayrpg/fray/encounter"
)

// Descriptions in the schemas are the Go comments, with JSON's names.

var parsedFolders sync.Map

// inspectSource visits the syntax of a package of this module, without its tests.
func inspectSource(t *testing.T, folder string, visit func(ast.Node)) {
	parse, _ := parsedFolders.LoadOrStore(folder, sync.OnceValues(func() (files []*ast.File, err error) {
		paths, err := filepath.Glob(filepath.Join("../..", folder, "*.go"))
		for _, name := range paths {
			if !strings.HasSuffix(name, "_test.go") && err == nil {
				var file *ast.File
				file, err = parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
				files = append(files, file)
			}
		}
		return files, err
	}))
	files, err := parse.(func() ([]*ast.File, error))()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for _, declaration := range file.Decls {
			visit(declaration)
		}
	}
}

func declarationOf(t *testing.T, of reflect.Type) (comment string, fields []*ast.Field) {
	inspectSource(t, strings.TrimPrefix(of.PkgPath(), "github.com/frayrpg/fray/"), func(node ast.Node) {
		if group, ok := node.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			for _, spec := range group.Specs {
				if spec := spec.(*ast.TypeSpec); spec.Name.Name == of.Name() {
					comment, fields = cmp.Or(spec.Doc, group.Doc).Text(), spec.Type.(*ast.StructType).Fields.List
				}
			}
		}
	})
	return comment, fields
}

func refusalCodes(t *testing.T) (codes []string) {
	inspectSource(t, "cmd/fray", func(node ast.Node) {
		if group, ok := node.(*ast.GenDecl); ok && group.Tok == token.CONST {
			for _, spec := range group.Specs {
				if kind, ok := spec.(*ast.ValueSpec).Type.(*ast.Ident); ok && kind.Name == "refusalCode" {
					codes = append(codes, strings.Trim(spec.(*ast.ValueSpec).Values[0].(*ast.BasicLit).Value, `"`))
				}
			}
		}
	})
	return codes
}

func describeType(t *testing.T, of reflect.Type) string {
	comment, _ := declarationOf(t, of)
	return inJSONTerms(of, of.Name(), cmp.Or(reworded[path.Base(of.PkgPath())+"."+of.Name()], comment))
}

func describeField(t *testing.T, owner reflect.Type, field reflect.StructField) string {
	key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	if words, ok := reworded[path.Base(owner.PkgPath())+"."+owner.Name()+"."+field.Name]; ok {
		return words
	}
	_, fields := declarationOf(t, owner)
	var comment string
	for _, f := range fields {
		if len(f.Names) == 0 || f.Names[0].Name != field.Name {
			continue
		}
		if comment = f.Doc.Text(); !strings.Contains(comment, field.Name) {
			comment = strings.TrimSpace(glossary[key] + " " + sentence(f.Comment.Text()))
		}
	}
	return inJSONTerms(owner, field.Name, comment)
}

func sentence(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}

var (
	goLink  = regexp.MustCompile(`\[[\w.*]+\]`)
	goWord  = regexp.MustCompile(`"[^"]*"|\b[A-Z]\w*`)
	goNil   = strings.NewReplacer("Nil ", "Left out ", " nil ", " null ")
	capital = regexp.MustCompile(`([a-z])([A-Z])`)
)

func snakeCase(name string) string { return strings.ToLower(capital.ReplaceAllString(name, "${1}_$2")) }

// inJSONTerms rewrites a comment on subject, which is owner or one of its fields.
func inJSONTerms(owner reflect.Type, subject, comment string) string {
	text := strings.Join(strings.Fields(comment), " ")
	opening := regexp.MustCompile(`^(An? )?` + subject + ` (is |are |means that |(\w+s\b))`)
	text = sentence(opening.ReplaceAllString(text, "$3"))
	text = goNil.Replace(goLink.ReplaceAllStringFunc(text, linkInJSON))
	return goWord.ReplaceAllStringFunc(text, func(word string) string {
		if field, ok := owner.FieldByName(word); ok && field.Tag != "" && word != "Without" {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return "`" + key + "`"
		}
		return word
	})
}

func linkInJSON(link string) string {
	name := link[strings.LastIndexAny(link, "[.")+1 : len(link)-1]
	for _, event := range encounter.Events() {
		if reflect.TypeOf(event).Name() == name {
			return strconv.Quote(event.EventType())
		}
	}
	return strconv.Quote(snakeCase(name))
}
