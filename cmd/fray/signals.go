package main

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

// An ending is how Ctrl-C, SIGTERM and SIGHUP end a command: at once, unless it
// has asked to wind down, and never with a file half written or the terminal raw.
type ending struct {
	cancel  atomic.Pointer[context.CancelFunc]
	restore atomic.Pointer[func()] // the terminal
	caught  atomic.Int32           // the signal's number
}

// windDown returns a context that the first signal ends. The command then has
// until a second signal, or its grace is over.
func (e *ending) windDown() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	e.cancel.Store(&cancel)
	return ctx, cancel
}

// status is the exit status of an interrupted command, as shells report a signal.
func (e *ending) status() int { return 128 + int(e.caught.Load()) }

// listen takes charge of the process's signals.
func (e *ending) listen() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as nohup has it
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		first := <-signals
		number, _ := first.(syscall.Signal)
		e.caught.Store(int32(number)) //nolint:gosec // it is small
		if cancel := e.cancel.Load(); cancel != nil {
			(*cancel)()
			select {
			case <-signals:
			case <-time.After(grace):
			}
		}
		e.die(first)
	}()
}

// die ends the process by the signal itself where it can, since only that stops
// a shell's loop.
func (e *ending) die(by os.Signal) {
	if restore := e.restore.Load(); restore != nil {
		(*restore)()
	}
	safefile.Halt()
	signal.Reset()
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(by) == nil {
		time.Sleep(time.Second / 10) // for it to arrive, unless it is ignored
	}
	os.Exit(e.status())
}
