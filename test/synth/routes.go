package synth

import "fmt"

const (
	routesPerGateway = 100
	routesPerTeam    = 50
)

type routing struct {
	oneGateway bool
	policies   bool
}

// team is a namespace. It lets the team before it use its Services.
type team struct {
	Name, Guest string
	// Trusted teams may use the Gateways' private listeners.
	Trusted bool
}

type backend struct {
	Name, Namespace string
	Port            int
}

// app is an HTTPRoute and the Service of the same name.
type app struct {
	Name, Namespace  string
	Gateway, Section string
	Hostnames        []string
	Pages, API       backend
}

func (r routing) write(out *writer, size int) {
	out.object("GatewayClass", nil)
	out.object("Namespace", team{Name: "ingress"})
	for first := 0; first < size; first += routesPerTeam {
		owner := teamOf(first)
		out.object("Namespace", owner)
		out.object("ReferenceGrant", owner)
	}
	for i := range size {
		if i == 0 || r.gatewayOf(i) != r.gatewayOf(i-1) {
			out.object("Gateway", r.gatewayOf(i))
		}
		route := r.healthyApp(i, size)
		if rule := ruleBrokenBy(i, routeRules...); rule != "" {
			route.breakRule(rule, i)
			out.plant(rule, "HTTPRoute", route.Namespace, route.Name)
		}
		out.object("Service", route)
		out.object("HTTPRoute", route)
		if r.policies && i%10 == 5 {
			out.object("BackendTrafficPolicy", route)
		}
	}
}

func teamOf(route int) team {
	index := route / routesPerTeam
	// Broken routes fall in even teams, and one fault needs an untrusted team.
	return team{Name: fmt.Sprint("team-", index), Guest: fmt.Sprint("team-", max(index-1, 0)), Trusted: index%2 == 1}
}

func (r routing) gatewayOf(route int) string {
	if r.oneGateway {
		route = 0
	}
	return fmt.Sprint("front-", route/routesPerGateway)
}

func serviceOf(route int) backend {
	return backend{Name: fmt.Sprint("site-", route), Namespace: teamOf(route).Name, Port: 80}
}

func (r routing) healthyApp(i, size int) app {
	own := serviceOf(i)
	route := app{
		Name: own.Name, Namespace: own.Namespace,
		Gateway: r.gatewayOf(i), Section: "public",
		Pages: backend{Name: own.Name, Port: 80},
		API:   backend{Name: own.Name, Port: 8443},
	}
	route.Hostnames = []string{route.hostname("com")}
	if teamOf(i).Trusted {
		route.Section = ""
		route.Hostnames = append(route.Hostnames, route.hostname("net"))
	}
	if i%10 == 0 && i+routesPerTeam < size {
		route.API = serviceOf(i + routesPerTeam)
	}
	return route
}

func (a *app) hostname(topLevel string) string {
	return a.Name + "." + a.Gateway + ".example." + topLevel
}

var routeRules = []string{
	"gateway/backend-not-found", "gateway/backend-port", "gateway/ref-not-permitted",
	"gateway/no-matching-parent", "gateway/not-allowed-by-listeners", "gateway/no-matching-hostname",
}

func (a *app) breakRule(rule string, i int) {
	switch rule {
	case "gateway/backend-not-found":
		a.Pages.Name = "retired-" + a.Name
	case "gateway/backend-port":
		a.Pages.Port = 8000
	case "gateway/ref-not-permitted":
		a.API = serviceOf(i - routesPerTeam)
	case "gateway/no-matching-parent":
		a.Section = "secure"
	case "gateway/not-allowed-by-listeners":
		a.Section, a.Hostnames = "private", []string{a.hostname("net")}
	case "gateway/no-matching-hostname":
		a.Hostnames = []string{a.hostname("org")}
	}
}
