// Web builds a page that plays Fray in a browser, and serves it on loopback.
// The library runs in the page, as WebAssembly; the server only hands out files.
//
//	go run ./examples/web            # serve it
//	go run ./examples/web -out site  # write it to a folder, for any static host
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"
)

func main() {
	// The port is fixed because a browser keeps the page's edits by address.
	port := flag.Int("port", 8421, "serve on this `port` of 127.0.0.1; 0 picks a free one")
	out := flag.String("out", "", "write the site to this `folder`, and do not serve it")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "web: unexpected argument %q\n", flag.Arg(0))
		flag.Usage()
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if *out == "" {
		err = serve(ctx, *port, os.Stdout)
	} else if err = build(ctx, *out); err == nil {
		fmt.Println("Wrote the site to", *out)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

// serve builds the site in a temporary folder, and serves it until ctx is done.
func serve(ctx context.Context, port int, stdout io.Writer) (err error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; choose another with -port", err)
	}
	defer listener.Close() //nolint:errcheck // the server closes it, if it gets that far

	site, err := os.MkdirTemp("", "fray-web-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(site)) }()
	fmt.Fprintln(stdout, "Building the WebAssembly...")
	if err := build(ctx, site); err != nil {
		return err
	}

	fmt.Fprintf(stdout, "Fray is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	server := &http.Server{Handler: handler(site), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// policy is the one in index.html. Workers heed only a header.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; " +
	"style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'"

func handler(site string) http.Handler {
	files := http.FileServer(http.Dir(site))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})
}
