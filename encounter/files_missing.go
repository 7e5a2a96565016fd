package encounter

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// missingFile is the error of a file that is not there.
type missingFile struct {
	hint string // from lookalike
}

func (m missingFile) Error() string { return "there is no such file" + m.hint }
func (missingFile) Unwrap() error   { return fs.ErrNotExist }

// hiddenEndings are what an editor adds to a name, and Windows then hides.
var hiddenEndings = []string{".txt", ".yaml", ".yml", ".json", ".lua"}

// lookalike ends the message about a missing file with the neighbor that was
// probably meant, or returns "". If its folder is missing, that is sought instead.
func lookalike(in folder, name string) string {
	const mostNeighbors = 10_000
	dir, base := path.Split(filepath.ToSlash(name))
	dir = path.Clean(dir)
	file, err := in.Open(dir)
	if err != nil {
		if dir == "." || len(dir) >= len(name) {
			return ""
		}
		return lookalike(in, dir)
	}
	defer file.Close() //nolint:errcheck // it was only read
	listing, ok := file.(fs.ReadDirFile)
	if !ok {
		return ""
	}
	neighbors, _ := listing.ReadDir(mostNeighbors) // those that could be read will do
	slices.SortFunc(neighbors, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for _, neighbor := range neighbors {
		if how := howItDiffers(neighbor.Name(), base); how != "" {
			return fmt.Sprintf(", but there is %q, %s", neighbor.Name(), how)
		}
	}
	return ""
}

// howItDiffers returns "" unless a file's name could be taken for the one wanted.
func howItDiffers(name, wanted string) string {
	alike := func(s string) bool { return strings.EqualFold(composed(s), composed(wanted)) }
	switch ending := path.Ext(name); {
	case name == wanted: // a link that leads nowhere
		return ""
	case composed(name) == composed(wanted):
		return "whose accents are encoded differently"
	case alike(name):
		return "which differs in case"
	case slices.Contains(hiddenEndings, strings.ToLower(ending)) && alike(strings.TrimSuffix(name, ending)):
		return "whose ending " + ending + " may be hidden"
	}
	return ""
}
