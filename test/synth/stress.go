package synth

import "fmt"

// Stresses are shapes in which every route asks a question that a scan would answer in quadratic time.
// All of them attach to one Gateway, and a size counts routes.
var Stresses = []Shape{
	{"near-misses", stress(nearMiss)},
	{"namesakes", stress(namesake)},
	{"grants", stress(grant)},
	{"selectors", stress(selector)},
}

// named is an object of a stress shape, and for a route the Service that it sends to.
type named struct {
	Namespace, Name string
	Backend         *named
}

func stress(write func(out *writer, i int)) func(*writer, int) {
	return func(out *writer, size int) {
		out.object("stress class", nil)
		out.object("stress gateway", nil)
		for i := range size {
			write(out, i)
		}
	}
}

// nearMiss has a typo of one of many Services with a common prefix.
func nearMiss(out *writer, i int) {
	route := named{"shop", fmt.Sprint("r", i), &named{Namespace: "shop", Name: fmt.Sprintf("preview-%d-wbe", i)}}
	out.object("stress service", named{Namespace: "shop", Name: fmt.Sprintf("preview-%d-web", i)})
	out.object("stress route", route)
	out.plant("gateway/backend-not-found", "HTTPRoute", route.Namespace, route.Name)
}

// namesake lacks a Service that many other namespaces have.
func namesake(out *writer, i int) {
	lacking := fmt.Sprint("lacks-", i)
	out.object("stress service", named{Namespace: fmt.Sprint("has-", i), Name: "web"})
	out.object("stress route", named{lacking, "web", &named{Namespace: lacking, Name: "web"}})
	out.plant("gateway/backend-not-found", "HTTPRoute", lacking, "web")
}

// grant has a ReferenceGrant for each Service, all between two namespaces.
func grant(out *writer, i int) {
	service := named{Namespace: "shared", Name: fmt.Sprint("s", i)}
	out.object("stress service", service)
	out.object("stress grant", service)
	out.object("stress route", named{"shop", fmt.Sprint("r", i), &service})
}

// selector has a policy for each route, chosen by label, all in one namespace.
func selector(out *writer, i int) {
	service := named{Namespace: "shop", Name: fmt.Sprint("s", i)}
	route := named{"shop", fmt.Sprint("r", i), &service}
	out.object("stress service", service)
	out.object("stress route", route)
	out.object("stress policy", route)
}
