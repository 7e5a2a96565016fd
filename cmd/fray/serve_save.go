package main

import (
	"strings"
	"unicode/utf16"

	"github.com/frayrpg/fray/encounter"
)

// A saveRequest saves the fight: in the reply, or in a file.
type saveRequest struct {
	// File is a path in the server's folder. It may replace a save, but no other file.
	// Without it, the reply holds the save.
	File *string `json:"file,omitempty"`
}

func (saveRequest) requestType() string { return "save" }

func (r saveRequest) answer(s *server) (serveReply, error) {
	if s.table == nil {
		return serveReply{}, errNoFight
	}
	if r.File != nil {
		return serveReply{}, s.folder.save(*r.File, s.table)
	}
	data, err := s.table.Save()
	if err != nil {
		return serveReply{}, err
	}
	// A sixteenth of the line is left for the rest of "open", such as mended rules.
	if save := string(data); longestQuoted(save) <= int64(s.lineLimit-s.lineLimit/16) {
		return serveReply{Save: save}, nil
	}
	return serveReply{}, refuse(codeTooLarge, `a save of %d bytes might not fit in the line that opens it; give a "file"`, len(data))
}

// longestQuoted returns the length of text as a JSON string, from an encoder
// that escapes all that any in common use does.
func longestQuoted(text string) int64 {
	length := int64(len(`""`))
	for _, r := range text {
		if r < ' ' || r > '~' || strings.ContainsRune("\"\\/<>&'+=`", r) {
			length += int64(len(`\u0000`) * utf16.RuneLen(r))
		} else {
			length++
		}
	}
	return length
}

// An openRequest goes on with a saved fight, in place of any other.
type openRequest struct {
	// File is the path of a save in the server's folder.
	File string `json:"file,omitempty"`
	// Save is the text that a "save" request gave, or a file's.
	Save string `json:"save,omitempty"`
	// Rules are scripts to add, or to take the place of the save's of the same name.
	Rules []scriptSource `json:"rules,omitempty"`
	// Without names scripts or rules to switch off.
	Without []string `json:"without,omitempty"`
}

func (openRequest) requestType() string { return "open" }

func (r openRequest) answer(s *server) (serveReply, error) {
	if (r.File == "") == (r.Save == "") {
		return serveReply{}, refuse(codeBadRequest, `open needs either "file" or "save"`)
	}
	data := []byte(r.Save)
	scripts, err := s.scripts(r.Rules)
	if err == nil && r.File != "" {
		_, data, err = s.folder.read(r.File, encounter.MaxSaveBytes)
	}
	if err != nil {
		return serveReply{}, err
	}
	table, err := s.loader(scripts, r.Without).Open(data)
	if err != nil {
		return serveReply{}, err
	}
	table.Replace(s.table)
	s.loading.playing(table.Fight().System())
	s.table, s.seed = table, nil
	reply := serveReply{Warnings: table.Warnings(), View: new(table.View())}
	if opening, ok := table.Opening(); ok {
		reply.Reply = &opening
	}
	return reply, nil
}
