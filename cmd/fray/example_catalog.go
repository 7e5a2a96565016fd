package main

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var shelves = []struct{ kind, pattern, heading string }{
	{"encounter", "encounters/*.yaml", "Encounters, for fight, play, odds and sim:"},
	{"rules", "rules/*.lua", "House rules, for --rules:"},
	{"scenario", "scenarios/*.lua", "Scenarios, for run:"},
}

// An example is a file that the command carries.
type example struct {
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	File  string `json:"file"`
	About string `json:"about"`

	folder, source string
}

func examplesIn(files fs.FS) ([]example, error) {
	var all []example
	for _, shelf := range shelves {
		paths, err := fs.Glob(files, shelf.pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range paths {
			source, err := fs.ReadFile(files, name)
			if err != nil {
				return nil, err
			}
			folder, file := path.Split(name)
			all = append(all, example{
				Name: strings.TrimSuffix(file, path.Ext(file)), Kind: shelf.kind, File: file, About: firstSentence(string(source)),
				folder: folder, source: string(source),
			})
		}
	}
	return all, nil
}

var (
	commentLine     = regexp.MustCompile(`(?m)^[ \t]*(?:#|--)(.*)`)
	openingSentence = regexp.MustCompile(`^.*?(?:[.?] |$)`)
	fileName        = regexp.MustCompile(`[\w./-]+\.(?:ya?ml|json|lua)\b`)
)

// firstSentence returns that of a file's comments.
func firstSentence(source string) string {
	var words []string
	for _, comment := range commentLine.FindAllStringSubmatch(source, -1) {
		words = append(words, strings.Fields(comment[1])...)
	}
	return strings.TrimSpace(openingSentence.FindString(strings.Join(words, " ")))
}

// An examplePart is a file to write.
type examplePart struct{ file, source string }

// parts returns the example as the file target, and then the files that it
// names outside its comments, and those that they name, each where the example
// will look for it. They must lie in the example's folder or below.
func (e example) parts(files fs.FS, target string) ([]examplePart, error) {
	parts, paths := []examplePart{{target, e.source}}, []string{e.File}
	for i := 0; i < len(parts); i++ {
		for _, name := range fileName.FindAllString(commentLine.ReplaceAllString(parts[i].source, ""), -1) {
			name = path.Join(path.Dir(paths[i]), name)
			source, err := fs.ReadFile(files, path.Join(e.folder, name))
			if err != nil || slices.Contains(paths, name) {
				continue
			}
			if !fs.ValidPath(name) {
				return nil, fmt.Errorf("example %s needs %s, which is outside its folder", e.Name, name)
			}
			paths = append(paths, name)
			parts = append(parts, examplePart{filepath.Join(filepath.Dir(target), filepath.FromSlash(name)), string(source)})
		}
	}
	return parts, nil
}
