package synth

import (
	"fmt"
	"math/rand/v2"
)

// variedRoute is an HTTPRoute and the Service of the same name, which no other looks like.
type variedRoute struct {
	Name, Namespace, Backend string
	Port                     int
	Rules                    []variedRule
}

// variedRule leaves out what is empty.
type variedRule struct {
	Type, Path              string
	Weight, Timeout         int
	Matched, Added, Setting string
}

func writeVaried(out *writer, size int) {
	random := rand.New(rand.NewPCG(1, 0))
	word := func() string {
		letters := make([]byte, 5+random.IntN(6))
		for i := range letters {
			letters[i] = byte('a' + random.IntN(26))
		}
		return string(letters)
	}
	sometimes := func(percent int, text string) string { return map[bool]string{true: text}[random.IntN(100) < percent] }

	out.object("GatewayClass", nil)
	out.object("Gateway", "front")
	for i := range size {
		route := variedRoute{Name: fmt.Sprint(word(), i), Namespace: fmt.Sprint("team-", i%max(size/10, 1)), Port: 1000 + random.IntN(8000)}
		route.Backend = route.Name
		if rule := ruleBrokenBy(i, "gateway/backend-not-found"); rule != "" {
			route.Backend = "retired-" + route.Name
			out.plant(rule, "HTTPRoute", route.Namespace, route.Name)
		}
		for range 1 + random.IntN(4) {
			rule := variedRule{Type: []string{"PathPrefix", "Exact"}[random.IntN(2)], Path: "/" + word(), Weight: 1 + random.IntN(100)}
			rule.Matched, rule.Added, rule.Setting = sometimes(30, "x-"+word()), sometimes(40, "x-"+word()), word()
			if random.IntN(100) < 30 {
				rule.Timeout = 1 + random.IntN(300)
			}
			route.Rules = append(route.Rules, rule)
		}
		out.object("VariedService", route)
		out.object("VariedRoute", route)
	}
}
