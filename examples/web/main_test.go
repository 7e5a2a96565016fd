package main

import (
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheSiteHoldsThePageTheGlueAndTheExamples(t *testing.T) {
	site, err := staticFiles(os.DirFS(".."), fstest.MapFS{"lib/wasm/wasm_exec.js": {Data: []byte("glue")}})
	if err != nil {
		t.Fatal(err)
	}
	if got := string(site["wasm_exec.js"]); got != "glue" {
		t.Errorf("wasm_exec.js is %q, want GOROOT's", got)
	}
	if !strings.Contains(string(site["index.html"]), `content="`+policy+`"`) {
		t.Error("index.html lacks the policy that the server sends")
	}
	var catalog struct{ Encounters []file }
	if err := json.Unmarshal(site["examples.json"], &catalog); err != nil {
		t.Fatal(err)
	}
	duel, err := os.ReadFile("../encounters/duel.yaml")
	if err != nil || !slices.Contains(catalog.Encounters, file{"duel.yaml", string(duel)}) {
		t.Errorf("examples.json lacks duel.yaml (%v)", err)
	}
}

func TestAGorootWithoutTheGlueIsAnError(t *testing.T) {
	if _, err := staticFiles(os.DirFS(".."), fstest.MapFS{}); err == nil || !strings.Contains(err.Error(), "wasm_exec.js") {
		t.Errorf("got %v, want an error that names wasm_exec.js", err)
	}
}

func TestAFolderOfOtherFilesIsNotWrittenTo(t *testing.T) {
	mine := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(mine, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := build(t.Context(), filepath.Dir(mine)); err == nil || !strings.Contains(err.Error(), "holds other files") {
		t.Errorf("got %v, want a refusal", err)
	}
	if data, _ := os.ReadFile(mine); string(data) != "mine" {
		t.Errorf("index.html is now %q", data)
	}
}

func TestAFolderWithOnlyHiddenFilesOrAnEarlierSiteIsTaken(t *testing.T) {
	for _, names := range [][]string{{".git"}, {"CNAME", "fray.wasm"}, {"CNAME", "fray.wasm.gz"}} {
		dir := t.TempDir()
		for _, name := range names {
			if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if err := claim(dir); err != nil {
			t.Errorf("with %q: %v", names, err)
		}
	}
}

func TestAPortInUseIsAnErrorThatNamesTheFlag(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	err := serve(t.Context(), other.Listener.Addr().(*net.TCPAddr).Port, t.Output())
	if err == nil || !strings.Contains(err.Error(), "-port") {
		t.Errorf("got %v, want an error that names -port", err)
	}
}
