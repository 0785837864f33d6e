package trace

import (
	"context"
	"fmt"
	"maps"
	"net/http"

	"github.com/statute/statute/engine"
)

const (
	// mostRedirects is where curl and browsers are about to give up.
	mostRedirects = 20
	redirectStep  = "redirect"
)

// followRedirects adds the further hops to a trace, as far as the world serves them.
func followRedirects(ctx context.Context, world *engine.World, request *Request, hop *Trace) error {
	seen := map[string]bool{}
	for hop.Location != "" {
		next, err := request.redirected(hop.Status, hop.Location)
		if err != nil {
			// A variable that is filled in later makes no URL yet.
			return nil //nolint:nilerr
		}
		seen[request.String()] = true
		if seen[next.String()] || len(seen) == mostRedirects {
			hop.Failure = &Failure{Step: redirectStep, Message: "the redirects never reach a backend"}
			return nil
		}
		walks, err := walksOf(ctx, []*engine.World{world}, next, "")
		if err != nil {
			return err
		}
		// Nothing says that another host leads to a listener that takes any.
		if walks[0].Listener == nil || next.Host != request.Host && !walks[0].NamesHost {
			return nil
		}
		hop.Next = bestOf(preferring(walks, hop.Gateway))
		hop, request = hop.Next, next
	}
	return nil
}

// preferring puts a Gateway first if it takes the request as far as any.
func preferring(walks []walk, gateway string) []walk {
	for i, w := range walks {
		if w.Gateway.Name == gateway && w.progress() == walks[0].progress() {
			walks[0], walks[i] = w, walks[0]
			break
		}
	}
	return walks
}

// redirected returns the request that a client sends next.
func (r *Request) redirected(status int, location string) (*Request, error) {
	method := r.Method
	if status != http.StatusTemporaryRedirect && status != http.StatusPermanentRedirect && method != http.MethodHead {
		method = http.MethodGet
	}
	next, err := ParseRequest(method, location, nil)
	if err != nil {
		return nil, err
	}
	host := next.Headers["host"]
	maps.Copy(next.Headers, r.Headers)
	next.Headers["host"] = host
	return next, nil
}

func (r *Request) String() string {
	return fmt.Sprintf("%s %s://%s:%d%s?%s", r.Method, r.Scheme, r.Host, r.Port, r.Path, r.RawQuery)
}
