package main

import "fmt"

// maxPrintBytes bounds the prints of one reply.
const maxPrintBytes = 1 << 20

// A printLog keeps what scripts print for the next reply.
type printLog struct {
	lines          []string
	bytes, dropped int
}

func (p *printLog) add(line string) {
	if size := len(line) + len(`"",`); p.dropped == 0 && p.bytes+size <= maxPrintBytes {
		p.lines, p.bytes = append(p.lines, line), p.bytes+size
	} else {
		p.dropped++
	}
}

func (p *printLog) take() []string {
	lines := p.lines
	if p.dropped > 0 {
		lines = append(lines, fmt.Sprintf("(the limit is %d MiB of prints; lines left out: %d)", maxPrintBytes>>20, p.dropped))
	}
	*p = printLog{}
	return lines
}
