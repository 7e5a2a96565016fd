package study

import "github.com/frayrpg/fray/rules"

func NewWorker(fight *rules.Fight) *worker {
	return newWorker([]Version{{Start: Start{Fight: fight}}}, []func(rules.Engine){func(rules.Engine) {}})
}
