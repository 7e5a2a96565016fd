//go:build js && wasm

// Wasm gives a Web Worker one function, frayCall(method, json, progress), which
// is [bridge.Session.Call].
package main

import (
	"syscall/js"

	"github.com/frayrpg/fray/examples/web/internal/bridge"
)

func main() {
	var session bridge.Session
	js.Global().Set("frayCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		progress := func(done, total int) { args[2].Invoke(done, total) }
		return string(session.Call(args[0].String(), []byte(args[1].String()), progress))
	}))
	select {}
}
