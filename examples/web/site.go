package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	module     = "github.com/frayrpg/fray"
	wasmName   = "fray.wasm"
	packedName = wasmName + ".gz"
)

// build writes the site to dir. It replaces an earlier site's files, and
// refuses a folder that holds anything but a site.
func build(ctx context.Context, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := claim(dir); err != nil {
		return err
	}
	root, err := goTool(ctx, nil, "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return fmt.Errorf("run this in a clone of %s: %w", module, err)
	}
	goroot, err := goTool(ctx, nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	site, err := staticFiles(os.DirFS(filepath.Join(root, "examples")), os.DirFS(goroot))
	if err != nil {
		return err
	}
	if site[packedName], err = packedWasm(ctx, filepath.Join(dir, wasmName)); err != nil {
		return err
	}
	for name, data := range site {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// claim makes dir, unless it is there already and holds a site or only hidden
// files, such as .git.
func claim(dir string) error {
	entries, _ := os.ReadDir(dir)
	visible := func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }
	ofSite := func(e fs.DirEntry) bool { return e.Name() == packedName || e.Name() == wasmName }
	if slices.ContainsFunc(entries, visible) && !slices.ContainsFunc(entries, ofSite) {
		return fmt.Errorf("%s holds other files; give a new or empty folder", dir)
	}
	return os.MkdirAll(dir, 0o755)
}

// packedWasm returns the WebAssembly in gzip, without symbols or the builder's
// paths. The page unpacks it, since a static host may not compress. The file at
// scratch is written and removed.
func packedWasm(ctx context.Context, scratch string) ([]byte, error) {
	if _, err := goTool(ctx, []string{"GOOS=js", "GOARCH=wasm"},
		"build", "-trimpath", "-ldflags=-s", "-o", scratch, module+"/examples/web/wasm"); err != nil {
		return nil, err
	}
	wasm, errRead := os.ReadFile(scratch)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, errPack := packer.Write(wasm)
	err := errors.Join(errRead, errPack, packer.Close(), os.Remove(scratch))
	return packed.Bytes(), err
}

// staticFiles returns all of the site but the WebAssembly, by name.
func staticFiles(examples, goroot fs.FS) (map[string][]byte, error) {
	page, errPage := read(examples, "web/page/*.*")
	glue, errGlue := read(goroot, "lib/wasm/wasm_exec.js")
	encounters, errEncounters := read(examples, "encounters/*.yaml")
	rules, errRules := read(examples, "rules/*.lua")
	catalog, errCatalog := json.Marshal(map[string][]file{"encounters": encounters, "rules": rules})

	site := map[string][]byte{"examples.json": catalog}
	for _, f := range append(page, glue...) {
		if !strings.HasSuffix(f.Name, ".d.ts") {
			site[f.Name] = []byte(f.Source)
		}
	}
	return site, errors.Join(errPage, errGlue, errEncounters, errRules, errCatalog)
}

type file struct {
	Name   string `json:"name"`
	Source string `json:"source"`
}

// read returns the files that match a pattern, of which there must be some.
func read(fsys fs.FS, pattern string) (files []file, err error) {
	names, _ := fs.Glob(fsys, pattern)
	if len(names) == 0 {
		return nil, fmt.Errorf("found no %s", pattern)
	}
	for _, name := range names {
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{path.Base(name), string(data)})
	}
	return files, nil
}

// goTool runs the go command with more in its environment, and returns its output.
func goTool(ctx context.Context, env []string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
