package bridge

import (
	"context"

	"github.com/frayrpg/fray/encounter"
)

// These are as many trials as a browser plays in a few seconds.
const (
	forecastTrials = 2000
	hintTrials     = 500 // for each choice
)

func (s *Session) forecast(struct{}) (*encounter.Forecast, error) {
	if s.table == nil {
		return nil, errNoFight
	}
	return s.table.Forecast(context.Background(), encounter.SimOptions{Trials: forecastTrials})
}

// A hint has the words of each of its choices, in their order.
type hint struct {
	*encounter.Hint
	Texts []string `json:"texts"`
}

func (s *Session) hint(r struct{ Who string }) (*hint, error) {
	if s.table == nil {
		return nil, errNoFight
	}
	ranked, err := s.table.Hint(context.Background(), r.Who, encounter.HintOptions{OddsOptions: quick, Trials: hintTrials})
	if err != nil {
		return nil, err
	}
	h, rungs := &hint{Hint: ranked}, s.table.System().Ladder
	for _, choice := range ranked.Choices {
		h.Texts = append(h.Texts, choice.Phrase(rungs))
	}
	return h, nil
}
