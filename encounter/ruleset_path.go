package encounter

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// pathElements splits a path of any operating system. There is at least one.
func pathElements(name string) []string {
	return strings.Split(path.Clean(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")), "/")
}

// sharedTail counts the last elements that two paths have alike.
func sharedTail(a, b string) (n int) {
	x, y := pathElements(a), pathElements(b)
	for n < min(len(x), len(y)) && x[len(x)-1-n] == y[len(y)-1-n] {
		n++
	}
	return n
}

// scriptsNamed returns the places of the scripts that a name stands for: those
// of that path, or else those whose paths end most like it.
func scriptsNamed(name string, known []string) (found []int) {
	best := 1
	for i, script := range known {
		likeness := sharedTail(name, script)
		if slices.Equal(pathElements(name), pathElements(script)) {
			likeness++
		}
		if likeness > best {
			best, found = likeness, nil
		}
		if likeness == best {
			found = append(found, i)
		}
	}
	return found
}

// keptName returns what a save calls a script. Of an absolute path it keeps
// only as much as tells the script from the others.
func keptName(name string, others []string) string {
	name = strings.ToValidUTF8(name, "\ufffd")
	elements := pathElements(name)
	if root := elements[0]; len(elements) == 1 || root != "" && (len(root) != 2 || root[1] != ':') {
		return name
	}
	shared := 0
	for _, other := range others {
		shared = max(shared, sharedTail(name, other))
	}
	return cmp.Or(strings.Join(elements[max(1, len(elements)-shared-1):], "/"), name)
}
