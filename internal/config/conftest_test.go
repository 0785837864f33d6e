package config_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/policies"
	"github.com/statute/statute/test/conftest"
	"github.com/statute/statute/test/testtool"
)

const settingsFile, objectsFile = "testdata/repo/statute.yaml", "testdata/repo/objects.yaml"

func TestBothHostsHeedSettingsAndAnnotations(t *testing.T) {
	want := []string{
		"error input/unknown-field HTTPRoute shop/web",
		"info input/unused-suppression ConfigMap shop/flags",
		"warning input/invalid-suppression ConfigMap shop/flags",
	}
	for host, violations := range map[string][]engine.Violation{"engine": fromEngine(t), "conftest": fromConftest(t)} {
		var got []string
		for _, v := range violations {
			got = append(got, fmt.Sprint(v.Severity, " ", v.Rule, " ", v.Resource))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s gives %q", host, got)
		}
	}
}

func TestConftestRefusesBadSettings(t *testing.T) {
	output := runConftest(t, "testdata/mistakes.yaml")
	for _, want := range []string{"format version 2", "unknown pack gatewy", "input/invalid-feild", "unknown severity fatal"} {
		if !bytes.Contains(output, []byte(want)) {
			t.Errorf("nothing about %q in %s", want, output)
		}
	}
}

func fromEngine(t *testing.T) []engine.Violation {
	eng, err := engine.New(policies.FS)
	if err != nil {
		t.Fatal(err)
	}
	cfg, err := config.Load(settingsFile, eng)
	if err != nil {
		t.Fatal(err)
	}
	result, err := evaluate.Run(t.Context(), eng, evaluate.Options{Paths: []string{objectsFile}, Settings: cfg.Settings})
	if err != nil {
		t.Fatal(err)
	}
	return result.Report.Violations
}

func fromConftest(t *testing.T) []engine.Violation {
	violations, err := conftest.Violations(bytes.NewReader(runConftest(t, settingsFile)))
	if err != nil {
		t.Fatal(err)
	}
	return violations
}

func runConftest(t *testing.T, settings string) []byte {
	output, err := exec.CommandContext(t.Context(), testtool.Path(t, "conftest"),
		"test", "--combine", "-p", "../../policies", "--data", settings, "-o", "json", objectsFile).CombinedOutput()
	if err == nil {
		t.Fatalf("conftest passed: %s", output)
	}
	return output
}
