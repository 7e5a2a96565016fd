// Package reallua has only tests. They generate ordinary Lua programs, run them as
// scenarios and as hooks, and compare what they print with lua5.1, or with lua5.2 if
// they use goto. The comparison needs both on PATH, and runs only when it is asked for:
//
//	go test ./lua/internal/reallua -programs 100000 -timeout 1h
//
// A seed always gives the same program; -first chooses where the seeds start.
package reallua
