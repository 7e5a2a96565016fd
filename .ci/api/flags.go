package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// describeFlags lists the commands, arguments and flags in kong's model. The
// command cannot be imported, so it is built with one more file, which prints them.
func describeFlags(root string) (string, error) {
	printer, err := filepath.Abs(filepath.Join("_grammar", "grammar.go"))
	if err != nil {
		return "", err
	}
	overlay, err := os.CreateTemp("", "fray-api")
	if err != nil {
		return "", err
	}
	defer os.Remove(overlay.Name()) //nolint:errcheck // it is only a temporary file
	err = json.NewEncoder(overlay).Encode(map[string]map[string]string{"Replace": {"cmd/fray/print_grammar.go": printer}})
	if err := errors.Join(err, overlay.Close()); err != nil {
		return "", err
	}
	var stderr strings.Builder
	cmd := exec.Command("go", "run", "-overlay", overlay.Name(), "./cmd/fray")
	cmd.Dir, cmd.Stderr = root, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, &stderr)
	}
	return facts(lines(string(out))).text()
}
