// Package examples carries the example encounters, the cookbook and the
// scenarios into the fray command. It is no part of the stable API.
package examples

import "embed"

// Files holds the folders encounters, rules and scenarios, less their tests.
//
//go:embed encounters rules/*.lua scenarios/*.lua
var Files embed.FS
