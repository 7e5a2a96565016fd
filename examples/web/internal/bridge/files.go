package bridge

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/text"
	"github.com/frayrpg/fray/lua"
)

// An upload is a file as it is on a person's disk.
type upload struct {
	Name string
	Data []byte
}

// opened is a file as the page keeps it: in UTF-8, with \n after each line.
type opened struct {
	Kind    string `json:"kind"` // "encounter", "rules" or "save"
	Text    string `json:"text"`
	Warning string `json:"warning,omitempty"`
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// read tells what a file is. A save must be sound, but the others are only
// decoded, since an editor can mend them.
func read(file upload) (opened, error) {
	name := strings.ToLower(file.Name)
	if strings.HasSuffix(name, ".save.json") || encounter.IsSave(file.Data) {
		return saveOf(openQuietly(file.Data))
	}
	if len(file.Data) > encounter.MaxBytes {
		return opened{}, fmt.Errorf("the file is larger than the limit of %d MiB", encounter.MaxBytes>>20)
	}
	data, err := text.Decode(file.Data)
	if err != nil {
		return opened{}, err
	}
	o := opened{Kind: "encounter", Text: lineEndings.Replace(string(data))}
	if path.Ext(strings.TrimSuffix(name, ".txt")) == ".lua" { // Notepad adds .txt
		o.Kind = "rules"
	}
	known := true
	if !utf8.ValidString(o.Text) {
		o.Text, known = text.FromWindows1252(o.Text)
		o.Warning = "it is not UTF-8, so it was read as Windows-1252; check its accents"
	}
	if !known || strings.ContainsRune(o.Text, 0) {
		return opened{}, text.ErrUnknown
	}
	if strings.TrimSpace(o.Text) == "" {
		return opened{}, errors.New("the file is empty")
	}
	return o, nil
}

type nextRequest struct {
	setup
	Save string
	Who  []string
	Side string // that they join; with none they keep theirs
}

// next returns a save of the setup's encounter, with a party from another save in it.
func next(r nextRequest) (opened, error) {
	table, err := openQuietly([]byte(r.Save))
	if err != nil {
		return opened{}, err
	}
	enc, err := r.load(lua.Host{}.Quiet().Load)
	if err != nil {
		return opened{}, err
	}
	if table, err = table.NextOnSide(enc, r.Side, r.Who...); err != nil {
		return opened{}, err
	}
	o, err := saveOf(table, nil)
	o.Warning = table.Warnings().Error()
	return o, err
}

func openQuietly(save []byte) (*encounter.Table, error) {
	return encounter.Loader{Language: encounter.Using(lua.Host{}.Quiet().Load)}.Open(save)
}

func saveOf(table *encounter.Table, err error) (opened, error) {
	if err != nil {
		return opened{}, err
	}
	save, err := table.Save()
	return opened{Kind: "save", Text: string(save)}, err
}
