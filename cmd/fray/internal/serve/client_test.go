package serve

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
)

// A serveClient talks to a server through pipes, a line at a time, so a reply
// that is not flushed never comes. It checks each reply against the schema.
type serveClient struct {
	*testing.T
	dir     string
	in      io.Writer
	replies *bufio.Reader
}

// heard is a reply as a client reads it.
type heard struct {
	line     string
	ID, Seed json.RawMessage
	OK       bool
	Error    refusal
	Events   []struct{ Type string }
	Text     string
	Revision int
	Question *encounter.Question
	View     struct {
		Revision   int
		Over       bool
		Waiting    []string
		Combatants []struct{ Always map[string]string }
	}
	Warnings encounter.Problems
	Save     string
	Prints   []string
}

// serving starts a server in a copy of testdata.
func serving(t *testing.T, command Command) *serveClient {
	command.Dir = t.TempDir()
	if err := os.CopyFS(command.Dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	requests, in := io.Pipe()
	replies, out := io.Pipe()
	go func() { out.CloseWithError(command.serve(requests, cli.NewConsole(out, io.Discard, false))) }()
	t.Cleanup(func() {
		in.CloseWithError(nil)
		if rest, err := io.ReadAll(replies); len(rest) > 0 || err != nil {
			t.Errorf("after the last reply came %q and %v", rest, err)
		}
	})
	return &serveClient{t, command.Dir, in, bufio.NewReader(replies)}
}

func (c *serveClient) send(line string) (reply heard) {
	c.Helper()
	_, err := io.WriteString(c.in, line+"\n")
	if err == nil {
		reply.line, err = c.replies.ReadString('\n')
	}
	if err == nil {
		err = json.Unmarshal([]byte(reply.line), &reply)
	}
	if err != nil {
		c.Fatalf("%.200s: %v", line, err)
	}
	todaysReply.accept(c, reply.line)
	return reply
}

// do sends a request that must fit the schema and succeed.
func (c *serveClient) do(format string, args ...any) heard {
	c.Helper()
	line := fmt.Sprintf(format, args...)
	requestJSON.accept(c, line)
	reply := c.send(line)
	if !reply.OK {
		c.Fatalf("%.200s: %s", line, reply.line)
	}
	return reply
}

// refused sends a line that must fail with code.
func (c *serveClient) refused(code refusalCode, line string) heard {
	c.Helper()
	reply := c.send(line)
	if reply.OK || reply.Error.Code != code {
		c.Errorf("%.200q: got %.300s, want the code %s", line, reply.line, code)
	}
	return reply
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// startingDuel is a request in which ann's Asha is asked whether to invoke.
const startingDuel = `{"type":"start","seed":1,"players":{"Asha":"ann"},"encounter":{"system":"fate","combatants":[` +
	`{"name":"Asha","aspects":["Quick"],"fate_points":1},{"name":"Borin"}]}}`
