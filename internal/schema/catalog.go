package schema

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/plainfile"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
)

// Catalog holds schemas that a cluster may have: CRDs, or a JSON Schema for each version of each kind.
type Catalog struct {
	// isOurs says that its schemas come with the program.
	isOurs bool
	crds   definitions
	// layouts give the names that a kind's JSON Schema may have.
	layouts []*template.Template
	// read gives fs.ErrNotExist for a name that the catalog lacks.
	read func(ctx context.Context, name string) ([]byte, error)
	// remote is nil for local files.
	remote *remote
	// found maps a schema.GroupVersionKind to the function that returns its definitions.
	found sync.Map
}

// The layouts of the CRDs-catalog and of kubernetes-json-schema, which kubeconform's users have.
var usualLayouts = []string{
	"{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json",
	"{{.ResourceKind}}{{.KindSuffix}}.json",
	"master-standalone-strict/{{.ResourceKind}}{{.KindSuffix}}.json",
}

// OpenCatalog takes a file of CRDs, a folder of CRDs or of JSON Schemas, or a template as kubeconform's
// -schema-location does. Each may be a URL.
func OpenCatalog(ctx context.Context, location string, fetcher *fetch.Fetcher) (*Catalog, error) {
	c := &Catalog{read: func(_ context.Context, name string) ([]byte, error) { return plainfile.Read(name) }}
	if strings.Contains(location, "://") {
		c.remote = &remote{fetcher: fetcher}
		c.read = c.remote.read
	}
	if strings.Contains(location, "{{") {
		return c, c.addLayouts("", location)
	}
	isFile := slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(location))
	var documents []engine.Document
	var err error
	if c.remote == nil {
		documents, err = localCRDs(ctx, location)
	} else if isFile {
		documents, err = c.remote.readCRDs(ctx, location)
	}
	if err != nil {
		return nil, err
	}
	c.crds = new(Validator).definedIn(objectsOf(documents))
	if !isFile {
		return c, c.addLayouts(strings.TrimSuffix(location, "/")+"/", usualLayouts...)
	}
	if len(documents) > 0 && len(c.crds) == 0 {
		return nil, fmt.Errorf("%s holds no CustomResourceDefinition", path.Base(location))
	}
	return c, nil
}

func localCRDs(ctx context.Context, location string) ([]engine.Document, error) {
	// A folder may hold thousands of JSON Schemas, of which a run needs a few.
	isSchema := func(name string) bool { return path.Ext(name) == ".json" }
	set, err := source.Read(ctx, []string{location}, source.Options{Ignore: isSchema})
	if err != nil {
		return nil, err
	}
	var documents []engine.Document
	for _, file := range set.Files {
		documents = append(documents, file.Documents...)
	}
	return documents, nil
}

func (c *Catalog) addLayouts(prefix string, layouts ...string) error {
	for _, layout := range layouts {
		parsed, err := template.New("the location of schemas").Parse(prefix + layout)
		if err == nil {
			_, err = fileName(parsed, schema.GroupVersionKind{})
		}
		if err != nil {
			return err
		}
		c.layouts = append(c.layouts, parsed)
	}
	return nil
}

// fileName fills in the fields that kubeconform has.
func fileName(layout *template.Template, kind schema.GroupVersionKind) (string, error) {
	firstLabel, _, _ := strings.Cut(kind.Group, ".")
	var name strings.Builder
	err := layout.Execute(&name, struct {
		Group, ResourceKind, ResourceAPIVersion, KindSuffix, NormalizedKubernetesVersion, StrictSuffix string
	}{kind.Group, strings.ToLower(kind.Kind), kind.Version, "-" + firstLabel + "-" + kind.Version, "master", "-strict"})
	return name.String(), err
}

// customKind matches what a CRD can define, so that a manifest cannot make a name lead out of the catalog.
var customKind = regexp.MustCompile(`^[a-z0-9][-a-z0-9]*(\.[a-z0-9][-a-z0-9]*)+/[a-z][-a-z0-9]* [A-Za-z][-A-Za-z0-9]*$`)

func (c *Catalog) definitionsOf(ctx context.Context, kind schema.GroupVersionKind) ([]*definition, error) {
	if crds := c.crds[kind.GroupKind()]; crds != nil {
		return crds, nil
	}
	lookUp, ok := c.found.Load(kind)
	if !ok {
		lookUp, _ = c.found.LoadOrStore(kind, sync.OnceValues(func() ([]*definition, error) { return c.lookUp(ctx, kind) }))
	}
	return lookUp.(func() ([]*definition, error))()
}

func (c *Catalog) lookUp(ctx context.Context, kind schema.GroupVersionKind) ([]*definition, error) {
	if !customKind.MatchString(kind.GroupVersion().String() + " " + kind.Kind) {
		return nil, nil
	}
	var found []*definition
	for _, layout := range c.layouts {
		name, err := fileName(layout, kind)
		if err != nil {
			return nil, err
		}
		content, err := c.read(ctx, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		loaded, err := loadJSONSchema(content)
		if err != nil {
			return nil, fmt.Errorf("%s is not the schema of a custom resource: %w", path.Base(name), err)
		}
		if c.isOurs {
			loaded.rules.addScreens()
		}
		found = append(found, &definition{served: map[string]func() *typeSchema{kind.Version: func() *typeSchema { return loaded }}})
	}
	return found, nil
}

// loadJSONSchema undoes what kubeconform's converter does to the schema of a CRD.
func loadJSONSchema(content []byte) (*typeSchema, error) {
	var written map[string]any
	if err := json.Unmarshal(content, &written); err != nil {
		return nil, err
	}
	eachSchema(written, func(s map[string]any) {
		delete(s, "$schema")
		if s["additionalProperties"] == false {
			delete(s, "additionalProperties")
		}
		if types, isList := s["type"].([]any); isList && len(types) > 0 {
			s["type"], s["nullable"] = types[0], true
		}
		if s["type"] == nil || s["type"] == "object" && s["properties"] == nil && s["additionalProperties"] == nil {
			s["x-kubernetes-preserve-unknown-fields"] = true
		}
	})
	return loadSchema(written)
}

// gatewayFiles is written by internal/tools/gatewayschema. The standard channel has a file only where it differs.
//
//go:embed gatewayapi/*/*/*.json
var gatewayFiles embed.FS

var gatewayAPI = &Catalog{
	isOurs: true,
	layouts: []*template.Template{
		template.Must(template.New("").Parse("gatewayapi/experimental/" + usualLayouts[0])),
		template.Must(template.New("").Parse("gatewayapi/standard/" + usualLayouts[0])),
	},
	read: func(_ context.Context, name string) ([]byte, error) { return gatewayFiles.ReadFile(name) },
}
