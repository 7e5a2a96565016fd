// Package safefile writes a file so that a failure, a power cut or another
// writer leaves the old one or the new one, whole. Its errors give only the
// cause, for the caller to put beside the path.
package safefile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// The permissions of a new file, before the umask.
const (
	Private fs.FileMode = 0o600
	Public  fs.FileMode = 0o666
)

// A Guard says why an ordinary file that is in the way must not be replaced, or
// returns nil. A nil Guard lets any be replaced.
type Guard func(old fs.FileInfo) error

// writing is read-locked by each write under way.
var writing sync.RWMutex

// Halt waits for the writes under way and lets no other begin, so that the
// process can end and leave no temporary file.
func Halt() { writing.Lock() }

// Write puts data at path, or where a link there leads, and describes the new
// file. One that is replaced keeps its permissions. No other Write, in this
// process or another, comes between the guard's answer and the replacement.
func Write(path string, data []byte, perm fs.FileMode, guard Guard) (written fs.FileInfo, err error) {
	writing.RLock()
	defer writing.RUnlock()
	target, err := follow(path)
	if err != nil {
		return nil, err
	}
	old, err := replaceable(target, guard)
	if err != nil {
		return nil, err
	}
	// The name owes nothing to the target's, which may be as long as any can be.
	draft := filepath.Join(filepath.Dir(target), ".fray-"+rand.Text())
	defer os.Remove(draft) //nolint:errcheck // it is gone if all went well
	if err := create(draft, data, perm, old); err != nil {
		return nil, Cause(err)
	}
	err = changeFolder(filepath.Dir(target), func() (err error) {
		if _, err = replaceable(target, guard); err != nil {
			return err
		}
		if err = atomic.ReplaceFile(draft, target); err == nil {
			written, err = Stat(target)
		}
		return Cause(err)
	})
	return written, err
}

// Check returns why [Write] would refuse path, as far as that is known without writing.
func Check(path string, guard Guard) error {
	target, err := follow(path)
	if err == nil {
		_, err = replaceable(target, guard)
	}
	return err
}

// SetAside renames the file at path, or where a link there leads, as "a.json"
// to "a.1.json" or the first such name that is free, and returns that.
func SetAside(path string) (aside string, err error) {
	target, err := follow(path)
	if err != nil {
		return "", err
	}
	extension := filepath.Ext(target)
	err = changeFolder(filepath.Dir(target), func() error {
		for n := 1; ; n++ {
			aside = fmt.Sprintf("%s.%d%s", target[:len(target)-len(extension)], n, extension)
			if _, err := os.Lstat(aside); err != nil {
				return Cause(os.Rename(target, aside))
			}
		}
	})
	return aside, err
}

// Stat is [os.Stat], but [os.SameFile] still knows the file once it has been replaced.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil {
		os.SameFile(info, info) // on Windows, this is what reads its identity
	}
	return info, err
}

// follow returns where path leads, whether or not a file is there yet.
func follow(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			return "", errors.New("there is no such folder")
		} else if err != nil {
			return "", Cause(err)
		}
		target := filepath.Join(folder, name)
		if path, _ = os.Readlink(target); path == "" {
			return target, nil
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path // Join would take out a ".." that follows a link
		}
	}
	return "", errors.New("its links lead in a circle")
}

// replaceable returns the file at target, or nil, unless it has to stay.
func replaceable(target string, guard Guard) (fs.FileInfo, error) {
	old, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, Cause(err)
	case old.IsDir():
		return nil, errors.New("it is a folder, not an ordinary file")
	case !old.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	}
	if guard != nil {
		err = guard(old)
	}
	if err == nil && readOnly(target, old) {
		err = errors.New("it is read-only")
	}
	return old, err
}

// readOnly goes by the mode too, since root can open any file.
func readOnly(path string, info fs.FileInfo) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		err = file.Close()
	}
	return errors.Is(err, fs.ErrPermission) || info.Mode()&0o222 == 0
}

// create puts a new file on the disk, with the permissions of old if there is one.
func create(path string, data []byte, perm fs.FileMode, old fs.FileInfo) error {
	if old != nil {
		perm = old.Mode().Perm()
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if old != nil {
		file.Chmod(perm) //nolint:errcheck,gosec // it undoes the umask, where the disk has permissions at all
	}
	_, err = file.Write(data)
	return errors.Join(err, syncFile(file), file.Close())
}

// lockWait is far longer than a writer holds the lock, which is for one rename.
const lockWait = 3 * time.Second

// syncFile is a variable so that tests can see what reaches the disk, and when.
var syncFile = (*os.File).Sync

// changeFolder makes a change to the names in a folder, one process at a time,
// and puts it on the disk. A disk that cannot lock or sync a folder goes without.
func changeFolder(folder string, change func() error) error {
	lock := lockOf(folder)
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return errors.New("another program keeps its folder locked")
	}
	err := change()
	lock.Close() //nolint:errcheck,gosec // the lock ends with the process at the latest
	if err != nil {
		return err
	}
	if dir, err := os.Open(folder); err == nil {
		_ = errors.Join(syncFile(dir), dir.Close())
	}
	return nil
}

// lockOf locks the folder itself, so that no lock file is left in it. Windows
// cannot, and there all of a user's folders share one lock.
func lockOf(folder string) *flock.Flock {
	if runtime.GOOS == "windows" {
		return flock.New(filepath.Join(os.TempDir(), "fray.lock"))
	}
	return flock.New(folder, flock.SetFlag(os.O_RDONLY))
}

// Cause drops the operation and the paths from the error of a file, for a
// message that names the file in its own way.
func Cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}
