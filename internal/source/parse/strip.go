package parse

import (
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// WithoutSecrets returns a document with every Secret in it emptied of its values.
// Their keys stay, and the annotation statute/redacted tells policies that the values are not real.
func WithoutSecrets(document ast.Value) ast.Value {
	stripped := (&stripper{}).anywhere(document)
	if _, ok := Field(stripped, "metadata").(ast.Object); ok && isSecretObject(document) {
		return withField(stripped, ast.String("true"), "metadata", "annotations", "statute/redacted")
	}
	return stripped
}

// stripper copies documents without their secrets, and keeps what it took out.
type stripper struct {
	taken []string
	// passwords takes values under keys such as password too, outside Secrets.
	passwords bool
}

func (s *stripper) anywhere(v ast.Value) ast.Value {
	if text, ok := v.(ast.String); ok && embedsSecret(string(text)) {
		return s.everything(v)
	}
	if isSecretObject(v) {
		return s.secret(v, nil)
	}
	return mapMembers(v, func(key string, member ast.Value) ast.Value {
		switch {
		case secretGenerator.MatchString(key):
			return s.generator(member)
		case s.passwords && ast.IsScalar(member) && passwordKey.MatchString(key):
			return s.everything(member)
		}
		return s.anywhere(member)
	})
}

// secret keeps what names a Secret, and what controllers select it by.
func (s *stripper) secret(v ast.Value, path []string) ast.Value {
	return s.members(v, func(key string, member ast.Value) ast.Value {
		here := append(slices.Clip(path), key)
		_, isMap := member.(ast.Object)
		isTagged := len(path) == 2
		switch {
		case isMap && (len(path) == 0 && key == "metadata" || len(path) == 1 && (key == "labels" || key == "annotations")):
			return s.secret(member, here)
		case !ast.IsScalar(member):
		case slices.ContainsFunc(identity, func(shown []string) bool { return slices.Equal(shown, here) }),
			len(path) == 0 && key == "immutable",
			isTagged && isTag(key, member):
			return member
		}
		return s.everything(member)
	})
}

// tagKey matches the usual keys of labels and annotations, and not DB_URL, which was indented under them by mistake.
var tagKey = regexp.MustCompile(`/|^[a-z][-a-zA-Z0-9]*$`)

func isTag(key string, v ast.Value) bool {
	text, _ := v.(ast.String)
	// Tools keep a copy of the whole object in an annotation.
	isCopy := strings.Contains(string(text), `"data"`) || embedsSecret(string(text))
	isPassword := !strings.Contains(key, "/") && passwordKey.MatchString(key)
	return tagKey.MatchString(key) && !isCopy && !isPassword
}

// generator keeps a secretGenerator's names and paths. What follows a = may be a value, in whichever list it is.
func (s *stripper) generator(v ast.Value) ast.Value {
	if text, ok := v.(ast.String); ok {
		name, rest, isPair := strings.Cut(string(text), "=")
		if !isPair {
			return v
		}
		s.taken = append(s.taken, rest, strings.Trim(rest, `"'`))
		return ast.String(name + "=")
	}
	return mapMembers(v, func(key string, member ast.Value) ast.Value {
		if key == "" || generatorFields[key] {
			return s.generator(member)
		}
		s.generator(member)
		return s.everything(member)
	})
}

var generatorFields = map[string]bool{"name": true, "namespace": true, "type": true, "behavior": true, "files": true, "envs": true, "env": true}

func (s *stripper) everything(v ast.Value) ast.Value {
	switch v := v.(type) {
	case ast.Null:
		return v
	case ast.String:
		s.taken = append(s.taken, string(v))
	case ast.Number, ast.Boolean:
		s.taken = append(s.taken, v.String())
	default:
		return s.members(v, func(_ string, member ast.Value) ast.Value { return s.everything(member) })
	}
	return ast.String("")
}

var plainKey = regexp.MustCompile(`^[-\w./${}]+$`)

// members drops the keys that may be values: {a:b} and {a: b,c} both make one with nothing under it.
func (s *stripper) members(v ast.Value, change func(string, ast.Value) ast.Value) ast.Value {
	return mapMembers(v, func(key string, member ast.Value) ast.Value {
		changed := change(key, member)
		if _, isNull := member.(ast.Null); key != "" && (isNull && !usualFields[key] || !plainKey.MatchString(key)) {
			s.taken = append(s.taken, key)
			return nil
		}
		return changed
	})
}

var usualFields = map[string]bool{
	"data": true, "stringData": true, "type": true, "metadata": true,
	"name": true, "namespace": true, "labels": true, "annotations": true, "creationTimestamp": true,
}

// mapMembers copies a map or a list with each member changed, or dropped if change gives nil. A list's keys are "".
func mapMembers(v ast.Value, change func(key string, member ast.Value) ast.Value) ast.Value {
	switch v := v.(type) {
	case ast.Object:
		changed := ast.NewObjectWithCapacity(v.Len())
		v.Foreach(func(key, member *ast.Term) {
			name, _ := key.Value.(ast.String)
			if kept := change(string(name), member.Value); kept != nil {
				changed.Insert(key, ast.NewTerm(kept))
			}
		})
		return changed
	case *ast.Array:
		items := make([]*ast.Term, v.Len())
		for i := range items {
			items[i] = ast.NewTerm(change("", v.Elem(i).Value))
		}
		return ast.NewArray(items...)
	}
	return v
}

func withField(parent, v ast.Value, keys ...string) ast.Value {
	if len(keys) == 0 {
		return v
	}
	changed := ast.NewObject()
	if object, ok := parent.(ast.Object); ok {
		object.Foreach(changed.Insert)
	}
	changed.Insert(ast.StringTerm(keys[0]), ast.NewTerm(withField(Field(parent, keys[0]), v, keys[1:]...)))
	return changed
}
