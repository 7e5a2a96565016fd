package manual

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// checkedExamples returns the source of each Example whose output go test checks.
// That of an example which takes a whole file is the file.
func checkedExamples(t *testing.T) (sources []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.ContainsAny(entry.Name()[:1], "._") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, files := textOf(path), token.NewFileSet()
		file, err := parser.ParseFile(files, path, text, parser.ParseComments)
		if err != nil {
			return err
		}
		for _, example := range doc.Examples(file) {
			if example.Output == "" {
				continue
			}
			if body, ok := example.Code.(*ast.BlockStmt); ok {
				sources = append(sources, text[files.Position(body.Pos()).Offset:files.Position(body.End()).Offset])
			} else {
				sources = append(sources, text)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

// unspaced drops blank lines, indentation and alignment.
func unspaced(lines []string) (code []string) {
	for _, line := range lines {
		if words := strings.Fields(line); len(words) > 0 {
			code = append(code, strings.Join(words, " "))
		}
	}
	return code
}

func TestEveryGoBlockIsPartOfAnExampleThatRuns(t *testing.T) {
	const gap = "// ..."
	examples := checkedExamples(t)
	for _, p := range pages() {
		for _, b := range p.blocks {
			pattern := slices.Concat([]string{gap}, unspaced(b.lines), []string{gap})
			if b.language == "go" && !slices.ContainsFunc(examples, func(source string) bool {
				return fits(pattern, unspaced(strings.Split(source, "\n")), func(line string) bool { return strings.HasPrefix(line, gap) })
			}) {
				t.Errorf("%s: no Example with an output has these lines", b.at)
			}
		}
	}
}
