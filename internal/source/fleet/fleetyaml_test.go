package fleet

import (
	"fmt"
	"testing"
)

func TestReadingFleetYAML(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "",
		"\ufeffnamespace: a": "",
		"defaultnamespace: a\nhelm: {values: {any: [thing]}}":            "",
		"labels: {tier: 1}\nrolloutStrategy: {maxUnavailable: 10%}":      "",
		"targetCustomizations:\n- clusterSelector: {env: prod}":          "unknown targetCustomizations[0].clusterSelector.env",
		"namespace: a\nhelm:\n  version: 1.2":                            "3: Fleet cannot read this file: helm.version must be a string",
		"dependsOn:\n- name: db\n- cache":                                "3: Fleet cannot read this file: dependsOn[1] must be a map",
		"labels: {tier: 1}\ntargetCustomizations:\n- doNotDeploy: maybe": "3: Fleet cannot read this file: targetCustomizations[0].doNotDeploy must be true or false",
	} {
		file, got := readOptionsFile(t.Context(), repositoryOf(map[string]string{"fleet.yaml": text}).At("fleet.yaml")), ""
		for _, key := range file.unknownKeys {
			got += "unknown " + key.Path.String()
		}
		if file.failure != nil {
			got += fmt.Sprintf("%d: %s", file.failure.At.Line, file.failure.Message)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
