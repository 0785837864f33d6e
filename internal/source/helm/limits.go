package helm

import (
	"context"
	"fmt"
	"strings"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"
)

// The limits are far above what the largest public charts need.
const (
	maxChartBytes = 100 << 20
	maxChartFiles = 20_000
	// maxSteps bounds the turns of loops and the calls of templates in one render.
	maxSteps = 1_000_000
	// maxTextBytes bounds the text that one render builds, kept or not.
	maxTextBytes = 256 << 20
	// maxTplDepth bounds tpl within tpl, which Helm does not.
	maxTplDepth   = 50
	maxRenderTime = time.Minute
)

var (
	errChartTooLarge = fmt.Errorf("it has more than %d MiB or %d files, which is the limit", maxChartBytes>>20, maxChartFiles)
	errTooManySteps  = fmt.Errorf("it took more than %d steps, which is the limit", maxSteps)
	errTooMuchText   = fmt.Errorf("it built more than %d MiB of text, which is the limit", maxTextBytes>>20)
	errTooDeep       = fmt.Errorf("tpl called itself more than %d deep, which is the limit", maxTplDepth)
	errTooSlow       = fmt.Errorf("it ran for more than %s, which is the limit", maxRenderTime)
)

// budget stops a template that runs away, which text/template has no means to do.
type budget struct {
	ctx                 context.Context
	steps, bytes, depth int
	// exceeded is the limit that was passed, if any.
	exceeded error
}

func (b *budget) spend(steps, bytes int) error {
	switch {
	case steps > maxSteps-b.steps:
		b.exceeded = errTooManySteps
	case bytes > maxTextBytes-b.bytes:
		b.exceeded = errTooMuchText
	case b.depth > maxTplDepth:
		b.exceeded = errTooDeep
	default:
		b.exceeded = context.Cause(b.ctx)
	}
	b.steps, b.bytes = b.steps+steps, b.bytes+bytes
	return b.exceeded
}

func (b *budget) text(built string) (string, error) { return built, b.spend(0, len(built)) }

// times charges for text that is about to be built.
func (b *budget) times(count, size int) error {
	return b.spend(0, min(max(count, 0), maxTextBytes+1)*size)
}

// span charges for a list of numbers that is about to be built.
func (b *budget) span(from, to, step int) error {
	if step == 0 {
		return nil
	}
	count := (float64(to) - float64(from)) / float64(step)
	return b.times(int(min(max(count, -count), maxTextBytes)), 8)
}

var sprigFunctions = sprig.TxtFuncMap()

// functions are those that metered templates call, and those that can build much from little.
func (b *budget) functions() template.FuncMap {
	untilStep := func(from, to, step int) ([]int, error) {
		if err := b.span(from, to, step); err != nil {
			return nil, err
		}
		return sprigFunctions["untilStep"].(func(int, int, int) []int)(from, to, step), nil
	}
	indent := func(spaces int, text string) (string, error) {
		if err := b.times(spaces, 1+strings.Count(text, "\n")); err != nil {
			return "", err
		}
		return b.text(sprigFunctions["indent"].(func(int, string) string)(spaces, text))
	}
	return template.FuncMap{
		stepFunction:  func(bytes int) (string, error) { return "", b.spend(1, bytes) },
		depthFunction: func(change int) (string, error) { b.depth += change; return "", b.spend(1, 0) },
		tplFunction:   meterTpl,
		"untilStep":   untilStep,
		"until": func(count int) ([]int, error) {
			if count < 0 {
				return untilStep(0, count, -1)
			}
			return untilStep(0, count, 1)
		},
		"seq": func(bounds ...int) (string, error) {
			if len(bounds) > 0 {
				from := 0
				if len(bounds) > 1 {
					from = bounds[0]
				}
				if err := b.span(from, bounds[len(bounds)-1], 1); err != nil {
					return "", err
				}
			}
			return sprigFunctions["seq"].(func(...int) string)(bounds...), nil
		},
		"repeat": func(count int, text string) (string, error) {
			if err := b.times(count, len(text)); err != nil {
				return "", err
			}
			return strings.Repeat(text, count), nil
		},
		"indent": indent,
		"nindent": func(spaces int, text string) (string, error) {
			indented, err := indent(spaces, text)
			return "\n" + indented, err
		},
		"replace": func(old, with, text string) (string, error) {
			if err := b.times(strings.Count(text, old), len(with)); err != nil {
				return "", err
			}
			return strings.ReplaceAll(text, old, with), nil
		},
		"printf": func(format string, values ...any) (string, error) { return b.text(fmt.Sprintf(format, values...)) },
		"print":  func(values ...any) (string, error) { return b.text(fmt.Sprint(values...)) },
		"cat": func(values ...any) (string, error) {
			return b.text(sprigFunctions["cat"].(func(...any) string)(values...))
		},
		"concat": func(lists ...any) (any, error) {
			joined := sprigFunctions["concat"].(func(...any) any)(lists...)
			items, _ := joined.([]any)
			return joined, b.times(len(items), 16)
		},
	}
}
