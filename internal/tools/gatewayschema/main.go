// Command gatewayschema writes what Statute knows of Gateway API's kinds, from the CRDs in the
// sigs.k8s.io/gateway-api module: whole schemas for internal/schema, and a table of types for Rego.
package main

//go:generate go run . ../../..

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

const (
	tableFile    = "policies/input/model/crds.rego"
	schemaFolder = "internal/schema/gatewayapi"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gatewayschema TOP-OF-REPOSITORY")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(top string) error {
	files, err := generate()
	if err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(top, schemaFolder)); err != nil {
		return err
	}
	for name, content := range files {
		name = filepath.Join(top, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the content of each file, by its path from the top of the repository.
func generate() (map[string][]byte, error) {
	experimental, err := readCRDs("experimental")
	if err != nil {
		return nil, err
	}
	standard, err := readCRDs("standard")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	// The experimental channel serves every kind, version and field that the standard one does.
	if files[tableFile], err = regoTable(experimental); err != nil {
		return nil, err
	}
	return files, errors.Join(addSchemas(files, "experimental", experimental), addSchemas(files, "standard", standard))
}

// addSchemas leaves out a schema that the experimental channel has already given.
func addSchemas(files map[string][]byte, channel string, crds []apiextensions.CustomResourceDefinition) error {
	for _, crd := range crds {
		for _, version := range crd.Spec.Versions {
			root := version.Schema.OpenAPIV3Schema
			delete(root.Properties, "status")
			dropDescriptions(root)
			content, err := json.Marshal(root)
			if err != nil {
				return err
			}
			content = append(content, '\n')
			name := path.Join(crd.Spec.Group, strings.ToLower(crd.Spec.Names.Kind)+"_"+version.Name+".json")
			if version.Served && !bytes.Equal(content, files[path.Join(schemaFolder, "experimental", name)]) {
				files[path.Join(schemaFolder, channel, name)] = content
			}
		}
	}
	return nil
}

func dropDescriptions(s *apiextensions.JSONSchemaProps) {
	s.Description = ""
	for name, property := range s.Properties {
		dropDescriptions(&property)
		s.Properties[name] = property
	}
	if s.Items != nil {
		dropDescriptions(s.Items.Schema)
	}
	if s.AdditionalProperties != nil {
		dropDescriptions(s.AdditionalProperties.Schema)
	}
}

func readCRDs(channel string) ([]apiextensions.CustomResourceDefinition, error) {
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api").Output()
	if err != nil {
		return nil, fmt.Errorf("finding the gateway-api module: %w", err)
	}
	names, err := filepath.Glob(filepath.Join(strings.TrimSpace(string(folder)), "config/crd", channel, "gateway.*.yaml"))
	if err != nil {
		return nil, err
	}
	var crds []apiextensions.CustomResourceDefinition
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var crd apiextensions.CustomResourceDefinition
		if err := yaml.Unmarshal(content, &crd); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if crd.Kind == "CustomResourceDefinition" {
			crds = append(crds, crd)
		}
	}
	return crds, nil
}
