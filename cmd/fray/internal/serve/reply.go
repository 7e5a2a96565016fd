package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// A Reply answers one line. Which fields it has depends on the request.
type Reply struct {
	// ID is the request's, if it had one that could be read.
	ID json.RawMessage `json:"id,omitempty"`
	// OK is false if the request was refused, and then nothing has changed.
	OK    bool     `json:"ok"`
	Error *refusal `json:"error,omitempty"` // why it was refused

	*encounter.Reply
	// Seed is that of the fight's dice, from "start" and "info". Only the GM gets it.
	Seed *dice.Seed `json:"seed,omitempty"`
	// Warnings are what an encounter or a script allows but its writer probably did not mean,
	// what opening a save has cost, or why a player's request failed in a rule. Only the GM gets them.
	Warnings encounter.Problems `json:"warnings,omitempty"`
	View     *encounter.View    `json:"view,omitempty"` // how the fight stands, from "start", "open" and "view"
	// Actions are those that the combatant may take now, from "legal".
	Actions []encounter.Action `json:"actions,omitzero"`
	// Plans are what the tactics mean to do next, by name, from "plans".
	Plans map[string][]encounter.Action `json:"plans,omitempty"`
	Odds  *encounter.Forecast           `json:"odds,omitempty"` // from "odds"
	Hint  *encounter.Hint               `json:"hint,omitempty"` // from "hint"
	// Save is the text of a save, to be given to "open" as it is. It tells the dice to come.
	Save string `json:"save,omitempty"`
	*serverInfo

	// Prints are the lines that scripts printed since the GM's last reply. They are the
	// script's own text, control characters and all. Only the GM gets them.
	Prints []string `json:"prints,omitempty"`
}

// forPlayer lists what a player may get, so that a new field is the GM's until it is added.
func (r Reply) forPlayer() Reply {
	shown := Reply{ID: r.ID, OK: r.OK, Reply: r.Reply, View: r.View, Actions: r.Actions, serverInfo: r.serverInfo}
	if r.Error != nil {
		shown.Error = &refusal{Code: r.Error.Code, Message: r.Error.Message}
	}
	return shown
}

// A refusal says why a request failed.
type refusal struct {
	// Code is for programs, and keeps its meaning in later versions.
	Code refusalCode `json:"code"`
	// Message is for people, and may change.
	Message string `json:"message"`
	// Problems place each fault in an encounter or a script. Only the GM gets them.
	Problems encounter.Problems `json:"problems,omitempty"`
}

func (r *refusal) Error() string { return r.Message }

func refuse(code refusalCode, format string, args ...any) error {
	return &refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

type refusalCode string

const (
	codeBadJSON       refusalCode = "bad_json"
	codeTooLarge      refusalCode = "too_large"
	codeUnknownType   refusalCode = "unknown_type"
	codeBadRequest    refusalCode = "bad_request"
	codeNoFight       refusalCode = "no_fight"
	codeFile          refusalCode = "file"
	codeProblems      refusalCode = "problems"
	codeDamagedSave   refusalCode = "damaged_save"
	codeNewerSave     refusalCode = "newer_save"
	codeRuleFailed    refusalCode = "rule_failed"
	codeIllegal       refusalCode = "illegal"
	codeWaiting       refusalCode = "waiting"
	codeStale         refusalCode = "stale"
	codeOver          refusalCode = "over"
	codeForbidden     refusalCode = "forbidden"
	codeUnknownName   refusalCode = "unknown_name"
	codeUndeclared    refusalCode = "undeclared"
	codeNothingToUndo refusalCode = "nothing_to_undo"
	codeTimeout       refusalCode = "timeout"
	codeRefused       refusalCode = "refused"
)

func refusalOf(err error) *refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r
	}
	problems, _ := errors.AsType[encounter.Problems](err)
	r := &refusal{Code: codeRefused, Message: err.Error(), Problems: problems}
	_, inRule := errors.AsType[*rules.HookError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		r.Code, r.Message = codeTimeout, "the request took longer than the server allows"
	case errors.Is(err, encounter.ErrNewerSave):
		r.Code = codeNewerSave
	case errors.Is(err, encounter.ErrDamagedSave):
		r.Code = codeDamagedSave
	case problems != nil:
		r.Code = codeProblems
	case inRule: // before the errors that a rule may only have passed on
		r.Code = codeRuleFailed
		if at, ok := errors.AsType[*lua.Error](err); ok {
			r.Problems = encounter.Problems{{File: at.File, Line: at.Line, Message: at.Message}}
		}
	case errors.Is(err, encounter.ErrStale):
		r.Code = codeStale
	case errors.Is(err, encounter.ErrWaiting):
		r.Code = codeWaiting
	case errors.Is(err, rules.ErrOver):
		r.Code = codeOver
	case errors.Is(err, rules.ErrIllegal):
		r.Code = codeIllegal
	case errors.Is(err, encounter.ErrForbidden):
		r.Code = codeForbidden
	case errors.Is(err, encounter.ErrUndeclared):
		r.Code = codeUndeclared
	case errors.Is(err, encounter.ErrNothingToUndo):
		r.Code = codeNothingToUndo
	case errors.Is(err, rules.ErrUnknownName):
		r.Code = codeUnknownName
	}
	return r
}
