package lineedit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peterh/liner"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
)

// A history is the file in which typed lines last between sittings, or "" for none.
// Only its owner can read it. Play does without it, so no failure is reported.
type history string

func usersHistory() history {
	folder := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(folder) {
		var err error
		if folder, err = os.UserCacheDir(); err != nil {
			return ""
		}
	}
	return history(filepath.Join(folder, "fray", "history"))
}

// load returns the latest lines, and cuts the file down to them once it has twice as many.
func (h history) load() []string {
	data, _ := os.ReadFile(string(h))
	all := slices.DeleteFunc(strings.Split(string(data), "\n"), func(line string) bool { return line == "" || line != names.Printable(line) })
	latest := all[max(0, len(all)-liner.HistoryLimit):]
	if len(all) >= 2*liner.HistoryLimit {
		_ = os.WriteFile(string(h), []byte(strings.Join(latest, "\n")+"\n"), safefile.Private)
	}
	return latest
}

// add appends a line at once, so that sittings side by side both keep theirs.
func (h history) add(line string) {
	if h == "" || os.MkdirAll(filepath.Dir(string(h)), 0o700) != nil {
		return
	}
	if file, err := os.OpenFile(string(h), os.O_WRONLY|os.O_APPEND|os.O_CREATE, safefile.Private); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}
