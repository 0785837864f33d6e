package trace

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// Request is what a route can match on.
type Request struct {
	Method string `json:"method"`
	Scheme string `json:"scheme"`
	// Host is the Host header's, else the URL's, in lower case and without a port.
	Host     string `json:"host"`
	Port     int    `json:"port"`
	Path     string `json:"path"`
	RawQuery string `json:"rawQuery"`
	// Local says that the URL is of this machine, as that of a port-forward is.
	Local bool `json:"local"`
	// Query holds the first value of each name, and Headers has its names in lower case.
	Query   map[string]string `json:"query"`
	Headers map[string]string `json:"headers"`
}

var usualPorts = map[string]string{"http": "80", "https": "443"}

// ParseRequest reads a request as curl takes it; each header is "NAME: VALUE".
func ParseRequest(method, address string, headers []string) (*Request, error) {
	if !httpguts.ValidHeaderFieldName(method) {
		return nil, fmt.Errorf("%q is no HTTP method; the order is METHOD URL, as in GET http://example.com/", method)
	}
	target, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	if usualPorts[target.Scheme] == "" || target.Hostname() == "" {
		return nil, fmt.Errorf("URL %q must begin with http:// or https:// and a host", address)
	}
	port, err := strconv.ParseUint(cmp.Or(target.Port(), usualPorts[target.Scheme]), 10, 16)
	if err != nil {
		return nil, fmt.Errorf("URL %q has no valid port", address)
	}

	request := &Request{
		Method:   strings.ToUpper(method),
		Scheme:   target.Scheme,
		Port:     int(port),
		Path:     cmp.Or(target.EscapedPath(), "/"),
		RawQuery: target.RawQuery,
		Local:    strings.EqualFold(target.Hostname(), "localhost") || net.ParseIP(target.Hostname()).IsLoopback(),
		Query:    map[string]string{},
		Headers:  map[string]string{},
	}
	for name, values := range target.Query() {
		request.Query[name] = values[0]
	}
	for _, header := range headers {
		if err := request.addHeader(header); err != nil {
			return nil, err
		}
	}
	request.Headers["host"] = cmp.Or(request.Headers["host"], target.Host)
	request.Host = strings.ToLower((&url.URL{Host: request.Headers["host"]}).Hostname())
	return request, nil
}

// addHeader joins the values of a repeated header with commas, as Envoy does before it matches.
func (r *Request) addHeader(header string) error {
	name, value, found := strings.Cut(header, ":")
	if !found || !httpguts.ValidHeaderFieldName(name) {
		return fmt.Errorf("header %q must be written NAME: VALUE", header)
	}
	name, value = strings.ToLower(name), strings.TrimSpace(value)
	if earlier, repeated := r.Headers[name]; repeated {
		value = earlier + "," + value
	}
	r.Headers[name] = value
	return nil
}
