package bridge_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/frayrpg/fray/examples/web/internal/bridge"
)

func TestAScriptsTopLevelPrintsAtTheStartAndNotWhenTheFightIsOpenedAgain(t *testing.T) {
	var s bridge.Session
	started := call[struct{ Text, Save string }](t, &s, "start", equals(`print("hello")`))
	if started.Text != "  print: hello\n" {
		t.Errorf("got %q", started.Text)
	}
	data, _ := json.Marshal(map[string]string{"save": started.Save})
	if reply := string(s.Call("open", data, nil)); !strings.HasPrefix(reply, `{"result"`) || strings.Contains(reply, "print: hello") {
		t.Errorf("got %.300s", reply)
	}
}
