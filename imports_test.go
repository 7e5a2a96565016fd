package fray_test

import (
	"go/build"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/frayrpg/fray/"

// layers are the public packages. Each may import only those before it.
var layers = []string{"dice", "dice/odds", "dice/sim", "track", "rules", "fate", "majestic", "mass", "narrate", "lua", "encounter"}

func isInternal(pkg string) bool { return strings.Contains("/"+pkg+"/", "/internal/") }

// isForeign reports whether pkg is in neither the standard library nor this module.
func isForeign(pkg string) bool {
	host, _, _ := strings.Cut(pkg, "/")
	return strings.Contains(host, ".") && !strings.HasPrefix(pkg, module)
}

// reach lists all that a package of this module imports, on any platform, itself
// or through others of the module.
func reach(t *testing.T, pkg string) []string {
	t.Helper()
	anywhere := build.Default
	anywhere.UseAllFiles = true
	found := map[string]bool{}
	for queue := []string{pkg}; len(queue) > 0; queue = queue[1:] {
		p, err := anywhere.ImportDir(filepath.FromSlash(queue[0]), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range p.Imports {
			if ours, ok := strings.CutPrefix(path, module); ok && !found[path] {
				queue = append(queue, ours)
			}
			found[path] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// checkImports checks that pkg depends on no public package of the module but those allowed.
func checkImports(t *testing.T, pkg string, allowed []string) {
	t.Helper()
	for _, path := range reach(t, pkg) {
		if ours, ok := strings.CutPrefix(path, module); ok && !isInternal(ours) && !slices.Contains(allowed, ours) {
			t.Errorf("%s depends on %s, which does not come before it", pkg, ours)
		}
	}
}

func TestImportsPointOnlyUpTheList(t *testing.T) {
	for i, pkg := range layers {
		checkImports(t, pkg, layers[:i])
	}
}

func TestTheRulePackagesNeedNoOtherModule(t *testing.T) {
	for _, pkg := range layers[:slices.Index(layers, "narrate")] {
		for _, path := range reach(t, pkg) {
			if isForeign(path) {
				t.Errorf("%s depends on %s", pkg, path)
			}
		}
	}
}

// Each internal package is given with the first layer that it must not depend on.
func TestInternalPackagesKeepTheirPlaceInTheList(t *testing.T) {
	for pkg, user := range map[string]string{
		"internal/names": "dice", "internal/ladder": "dice", "internal/yamldoc": "dice", "internal/chart": "dice",
		"internal/markov": "dice/odds", "internal/private": "rules", "internal/combat": "fate", "internal/study": "lua",
		"internal/prose": "narrate",
	} {
		checkImports(t, pkg, layers[:slices.Index(layers, user)])
	}
}

func TestEncounterNeedsNoLua(t *testing.T) {
	for _, path := range reach(t, "encounter") {
		if strings.HasPrefix(path, module+"lua") || strings.Contains(path, "gopher-lua") {
			t.Errorf("encounter depends on %s", path)
		}
	}
}

func TestEveryPublicPackageHasAPlaceInTheList(t *testing.T) {
	for _, pattern := range []string{"*/*.go", "*/*/*.go", "*/*/*/*.go"} {
		files, err := filepath.Glob(pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			pkg := filepath.ToSlash(filepath.Dir(file))
			top, _, _ := strings.Cut(pkg, "/")
			apart := slices.Contains([]string{"cmd", "docs", "examples", ".ci"}, top) || strings.Contains(pkg, "testdata")
			if !apart && !isInternal(pkg) && !slices.Contains(layers, pkg) {
				t.Errorf("%s is in a package that has no place among the layers", file)
			}
		}
	}
}
