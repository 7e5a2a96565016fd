package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/frayrpg/fray/internal/safefile"
)

// grace is how long a command has to wind down.
const grace = 2 * time.Second

// What the handler of signals shares with the running command.
var (
	cancelCommand   atomic.Pointer[context.CancelFunc]
	restoreTerminal atomic.Pointer[func()]
	caught          atomic.Int32 // the signal's number
)

// WindDown returns a context that the first signal ends. The command then has
// until a second signal, or until its grace is over.
func WindDown() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	cancelCommand.Store(&cancel)
	return ctx, cancel
}

// RestoreOnSignal has restore put the terminal back if a signal ends the process.
func RestoreOnSignal(restore func()) { restoreTerminal.Store(&restore) }

// SignalStatus is the exit status of an interrupted command, as shells report a signal.
func SignalStatus() int { return 128 + int(caught.Load()) }

// HandleSignals has Ctrl-C, SIGTERM and SIGHUP end the command: at once, unless it
// has asked to wind down, and never with a file half written or the terminal raw.
func HandleSignals() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	const hangUp = syscall.Signal(1) // SIGHUP, which has no name in WebAssembly
	if !signal.Ignored(hangUp) {     // as nohup has it
		signal.Notify(signals, hangUp)
	}
	go func() {
		first := <-signals
		number, _ := first.(syscall.Signal)
		caught.Store(int32(number)) //nolint:gosec // it is small
		if cancel := cancelCommand.Load(); cancel != nil {
			(*cancel)()
			select {
			case <-signals:
			case <-time.After(grace):
			}
		}
		die(first)
	}()
}

// die ends the process by the signal itself where it can, since only that stops
// a shell's loop.
func die(by os.Signal) {
	if restore := restoreTerminal.Load(); restore != nil {
		(*restore)()
	}
	safefile.Halt()
	signal.Reset()
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(by) == nil {
		time.Sleep(time.Second / 10) // for it to arrive, unless it is ignored
	}
	os.Exit(SignalStatus())
}
