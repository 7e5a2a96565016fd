package main

import (
	"github.com/frayrpg/fray/encounter"
)

// protocolVersion rises only if a client that is right today could break.
const protocolVersion = 1

// A serveRequest is something asked of a server. One that fails changes nothing.
type serveRequest interface {
	requestType() string
	answer(s *server) (serveReply, error)
}

// ownRequests returns a new value of each request that is not a command.
func ownRequests() []serveRequest {
	return []serveRequest{
		new(infoRequest), new(startRequest), new(openRequest), new(saveRequest), new(viewRequest), new(legalRequest),
	}
}

var errNoFight = refuse(codeNoFight, `there is no fight yet; send "start" or "open"`)

type commandRequest struct{ encounter.Command }

func (r commandRequest) requestType() string { return r.CommandType() }

func (r commandRequest) answer(s *server) (serveReply, error) {
	if s.table == nil {
		return serveReply{}, errNoFight
	}
	reply, err := s.table.Do(r.Command)
	return serveReply{Reply: &reply}, err
}

// An infoRequest asks what this server can do.
type infoRequest struct{}

type serverInfo struct {
	// Protocol is its version, from "info". Additions leave it as it is.
	Protocol int `json:"protocol"`
	// Requests are all the types that this server knows, from "info".
	Requests []string `json:"requests"`
	// MaxLineBytes is the length of the longest request, from "info".
	MaxLineBytes int `json:"max_line_bytes"`
}

func (infoRequest) requestType() string { return "info" }

func (infoRequest) answer(s *server) (serveReply, error) {
	return serveReply{Seed: s.seed, serverInfo: &serverInfo{protocolVersion, requestTypes(), s.lineLimit}}, nil
}

// A viewRequest asks how the fight stands.
type viewRequest struct{}

func (viewRequest) requestType() string { return "view" }

func (viewRequest) answer(s *server) (serveReply, error) {
	if s.table == nil {
		return serveReply{}, errNoFight
	}
	return serveReply{View: new(s.table.View())}, nil
}

// A legalRequest asks for the actions that a combatant may take now.
type legalRequest struct {
	Who string `json:"who"` // the combatant's name
}

func (legalRequest) requestType() string { return "legal" }

func (r legalRequest) answer(s *server) (serveReply, error) {
	switch {
	case r.Who == "":
		return serveReply{}, refuse(codeBadRequest, `legal needs "who"`)
	case s.table == nil:
		return serveReply{}, errNoFight
	}
	actions, err := s.table.Legal(r.Who)
	return serveReply{Actions: append([]encounter.Action{}, actions...)}, err
}
