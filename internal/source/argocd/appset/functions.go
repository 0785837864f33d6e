package appset

import (
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"sigs.k8s.io/yaml"
)

// These give another result on every call, so nothing can say what Argo CD gets.
var unrepeatable = []string{
	"ago", "bcrypt", "encryptAES", "genCA", "genCAWithKey", "genPrivateKey", "genSelfSignedCert",
	"genSelfSignedCertWithKey", "genSignedCert", "genSignedCertWithKey", "htpasswd", "now", "randAlpha",
	"randAlphaNum", "randAscii", "randBytes", "randInt", "randNumeric", "shuffle", "uuidv4",
}

// functions are Sprig's, less those that Argo CD removes, with those that it adds.
var functions = sync.OnceValue(func() template.FuncMap {
	all := sprig.TxtFuncMap()
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(all, name)
	}
	for _, name := range unrepeatable {
		all[name] = func(...any) (any, error) {
			return nil, &UnsupportedError{"its template calls " + name + ", which gives another result each time"}
		}
	}
	maps.Copy(all, limited(sprig.TxtFuncMap()))
	maps.Copy(all, template.FuncMap{
		"normalize":     normalize,
		"slugify":       slugify,
		"toYaml":        toYAML,
		"fromYaml":      fromYAML[map[string]any],
		"fromYamlArray": fromYAML[[]any],
		"keys":          sortedKeys,
	})
	return all
})

// limited guards the functions that allocate as much as a number says, before anything is written.
func limited(sprig template.FuncMap) template.FuncMap {
	tooLong := func(from, to int) bool { return math.Abs(float64(to)-float64(from)) > maxSteps }
	untilStep, _ := sprig["untilStep"].(func(int, int, int) []int)
	until, _ := sprig["until"].(func(int) []int)
	seq, _ := sprig["seq"].(func(...int) string)
	guarded := template.FuncMap{
		"until": func(n int) ([]int, error) {
			return unless(tooLong(0, n), func() []int { return until(n) })
		},
		"untilStep": func(from, to, step int) ([]int, error) {
			return unless(tooLong(from, to), func() []int { return untilStep(from, to, step) })
		},
		"seq": func(bounds ...int) (string, error) {
			return unless(slices.ContainsFunc(bounds, func(n int) bool { return tooLong(0, n) }), func() string { return seq(bounds...) })
		},
	}
	for _, name := range []string{"repeat", "indent", "nindent"} {
		grow, _ := sprig[name].(func(int, string) string)
		guarded[name] = func(n int, text string) (string, error) {
			return unless(n > maxOutput/(len(text)+1), func() string { return grow(n, text) })
		}
	}
	return guarded
}

func unless[T any](tooLarge bool, compute func() T) (none T, err error) {
	if tooLarge {
		return none, errTooLarge
	}
	return compute(), nil
}

var notInNames = regexp.MustCompile(`[^-a-z0-9.]`)

// normalize makes a DNS name of any text.
func normalize(text string) string {
	const longest = 253
	name := notInNames.ReplaceAllString(strings.ToLower(text), "-")
	return strings.Trim(name[:min(len(name), longest)], "-.")
}

// slugify takes an optional length, an optional flag to cut between words only, and a text.
func slugify(args ...any) (string, error) {
	length, betweenWords, text, ok := 50, true, "", len(args) > 0
	for i := 0; ok && i < len(args); i++ {
		switch i {
		case len(args) - 1:
			text, ok = args[i].(string)
		case 0:
			length, ok = args[i].(int)
		case 1:
			betweenWords, ok = args[i].(bool)
		}
	}
	if !ok || length < 0 {
		return "", errors.New("it takes a length, a flag and a text, of which only the last is required")
	}
	text = normalize(text)
	if !betweenWords {
		text = text[:min(len(text), length)]
	}
	slug := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '-' || r == '.' }), "-")
	if length == 0 || len(slug) <= length {
		return slug, nil
	}
	if dash := strings.LastIndex(slug[:length+1], "-"); dash >= 0 {
		length = dash
	}
	return slug[:length], nil
}

func toYAML(value any) (string, error) {
	data, err := yaml.Marshal(value)
	return strings.TrimSuffix(string(data), "\n"), err
}

func fromYAML[T any](text string) (value T, err error) {
	err = yaml.Unmarshal([]byte(text), &value)
	return value, err
}

// sortedKeys is Sprig's keys in a fixed order, so that two runs agree.
func sortedKeys(dicts ...map[string]any) []string {
	keys := []string{}
	for _, dict := range dicts {
		keys = append(keys, slices.Sorted(maps.Keys(dict))...)
	}
	return keys
}
