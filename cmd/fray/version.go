package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

type versionFlag bool

// versionWanted ends the parsing of arguments, so that --version needs no command.
type versionWanted struct{ json bool }

func (versionWanted) Error() string { return "version wanted" }

// BeforeReset is called by kong if the flag is given.
func (versionFlag) BeforeReset(parsed *kong.Context) error {
	var wanted versionWanted
	for _, flag := range parsed.Flags() {
		if flag.Name == "json" {
			wanted.json, _ = parsed.FlagValue(flag).(bool)
		}
	}
	return wanted
}

type build struct {
	Version  string `json:"version"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func printVersion(out *console) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = new(debug.BuildInfo)
	}
	b := build{cmp.Or(info.Main.Version, "(devel)"), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if out.json {
		return out.writeJSON(b)
	}
	_, err := fmt.Fprintln(out, "fray", b.Version, b.Go, b.Platform)
	return err
}
