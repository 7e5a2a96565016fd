//go:build unix

package safefile

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func write(path, text string) error {
	_, err := Write(path, []byte(text), Private, nil)
	return err
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func folderHas(t *testing.T, want ...string) {
	t.Helper()
	got, err := fs.Glob(os.DirFS("."), "*")
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the folder has %q (%v), want %q", got, err, want)
	}
}

func whenSynced(t *testing.T, do func(*os.File) error) {
	old := syncFile
	syncFile = do
	t.Cleanup(func() { syncFile = old })
}

func TestLinksAreFollowedEvenToNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("far/deep", 0o700), os.Symlink("far/deep", "near"), os.Symlink("../a.json", "near/link"), os.Symlink("near/link", "latest"))
	check(t, write("latest", "first"))
	aside, err := SetAside("latest")
	check(t, err, write("latest", "second"))
	if aside != "far/a.1.json" {
		t.Errorf("set aside as %s", aside)
	}
	holds(t, "far/a.1.json", "first")
	holds(t, "far/a.json", "second")
	folderHas(t, "far", "latest", "near")
}

func TestTheLongestNameIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	name := strings.Repeat("n", 255)
	check(t, write(name, "first"), write(name, "second"))
	holds(t, name, "second")
}

func TestARefusalNamesItsCauseAndChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("kept", []byte("old"), 0o400), os.Symlink("loop", "loop"), os.Symlink("gone/a", "lost"))
	for path, want := range map[string]string{
		"kept": "it is read-only", "kept/a": "there is no such folder", "gone/": "there is no such folder", "lost": "there is no such folder",
		"loop": "its links lead in a circle", ".": "it is a folder, not an ordinary file", strings.Repeat("n", 256): "file name too long",
	} {
		if err := write(path, "new"); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
	holds(t, "kept", "old")
	folderHas(t, "kept", "loop", "lost")
}

func TestAFailureOfTheDiskLeavesOnlyTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, write("a", "old"))
	full := errors.New("disk full")
	whenSynced(t, func(*os.File) error { return full })
	if err := write("a", "new"); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	holds(t, "a", "old")
	folderHas(t, "a")
}

func TestTheFileIsSyncedBeforeItIsInPlaceAndTheFolderAfter(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, write("a", "old"))
	var synced []string
	whenSynced(t, func(f *os.File) error {
		text, err := os.ReadFile("a")
		synced = append(synced, f.Name()[:min(len(f.Name()), 6)], string(text))
		return err
	})
	check(t, write("a", "new"))
	if want := []string{".fray-", "old", ".", "new"}; !slices.Equal(synced, want) {
		t.Errorf("got %q, want %q", synced, want)
	}
}

func TestOfWritersThatSawTheSameFileOneWins(t *testing.T) {
	t.Chdir(t.TempDir())
	seen, err := Write("a", nil, Private, nil)
	check(t, err)
	var writers sync.WaitGroup
	var won atomic.Int32
	for range 4 {
		writers.Go(func() {
			if _, err := Write("a", []byte("new"), Private, func(now fs.FileInfo) error {
				time.Sleep(10 * time.Millisecond) // for the others to come between
				if !os.SameFile(now, seen) {
					return fs.ErrExist
				}
				return nil
			}); err == nil {
				won.Add(1)
			}
		})
	}
	if writers.Wait(); won.Load() != 1 {
		t.Errorf("%d won", won.Load())
	}
	folderHas(t, "a")
}

func TestHaltWaitsForAWriteUnderWay(t *testing.T) {
	t.Chdir(t.TempDir())
	begun := make(chan bool, 2)
	whenSynced(t, func(*os.File) error {
		begun <- true
		time.Sleep(10 * time.Millisecond)
		return nil
	})
	done := make(chan error, 1)
	go func() { done <- write("a", "new") }()
	<-begun
	Halt()
	folderHas(t, "a")
	writing.Unlock()
	check(t, <-done)
}
