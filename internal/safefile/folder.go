package safefile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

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
