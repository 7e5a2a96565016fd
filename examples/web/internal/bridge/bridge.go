// Package bridge is what the page asks of Fray, as JSON in and JSON out. It
// holds no rules, and nothing that needs a browser. page/protocol.d.ts has the
// same types for JavaScript.
package bridge

import (
	"encoding/json"
	"fmt"

	"github.com/frayrpg/fray/encounter"
)

// A Session serves one worker, and holds at most one fight. The zero value is
// ready to use.
type Session struct {
	table   *encounter.Table
	printed []string // by house rules, during the command
}

// Call runs a method, and returns {"result": ...} or {"error": "..."}. Long
// work reports to progress.
func (s *Session) Call(method string, request []byte, progress func(done, total int)) []byte {
	switch method {
	case "check":
		return answer(request, check)
	case "read":
		return answer(request, read)
	case "next":
		return answer(request, next)
	case "odds":
		return answer(request, func(r oddsRequest) (*chart, error) { return chartOdds(r, progress) })
	case "start":
		return answer(request, s.start)
	case "open":
		return answer(request, s.open)
	case "do":
		return answer(request, s.do)
	case "orders":
		return answer(request, s.orders)
	case "forecast":
		return answer(request, s.forecast)
	case "hint":
		return answer(request, s.hint)
	}
	return failure(fmt.Errorf("unknown method %q", method))
}

func answer[Request, Result any](data []byte, method func(Request) (Result, error)) []byte {
	var request Request
	if err := json.Unmarshal(data, &request); err != nil {
		return failure(err)
	}
	result, err := method(request)
	if err != nil {
		return failure(err)
	}
	reply, err := json.Marshal(map[string]Result{"result": result})
	if err != nil {
		return failure(err)
	}
	return reply
}

func failure(err error) []byte {
	reply, _ := json.Marshal(map[string]string{"error": err.Error()}) // strings always encode
	return reply
}
