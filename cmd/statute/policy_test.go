package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/conftest"
	"github.com/statute/statute/test/testtool"
)

const (
	ownPolicy    = "../../testdata/own-rules/policy"
	ownManifests = "../../testdata/own-rules/manifests"
	plainObjects = "testdata/conftest/objects.yaml"
)

// verdictOf returns what a program prints, whether it passes the input or not.
func verdictOf(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if len(output) == 0 || stderr.Len() > 0 {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return output
}

func violationsUnder(t *testing.T, policy, input string) []engine.Violation {
	t.Helper()
	var report engine.Report
	if err := json.Unmarshal(verdictOf(t, "statute", "eval", "-o", "json", "--policy", policy, input), &report); err != nil {
		t.Fatal(err)
	}
	return report.Violations
}

func sameLines(t *testing.T, host string, got, want []string) {
	t.Helper()
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) || len(want) == 0 {
		t.Errorf("%s says\n%q, want\n%q", host, got, want)
	}
}

func TestOwnRulesGetOneVerdictFromEveryHost(t *testing.T) {
	t.Parallel()
	describe := func(violations []engine.Violation) (lines []string) {
		for _, v := range violations {
			lines = append(lines, fmt.Sprintf("%s %s/%s %s: %s: %s (fix: %s)",
				v.Severity, v.Resource.Namespace, v.Resource.Name, v.Rule, v.Path, v.Message, v.Fix))
		}
		return lines
	}
	want := []string{
		"error sandbox/preview acme/no-dev-on-public: spec.parentRefs[0]: sandbox is a development namespace, and this route is public (fix: attach it to edge/internal)",
		"error shop/orders acme/hostname-secured: spec.parentRefs[0]: orders.example.net is served with no SecurityPolicy (fix: target the route or its Gateway with one)",
	}
	sameLines(t, "eval", describe(violationsUnder(t, ownPolicy, ownManifests)), want)

	output := verdictOf(t, testtool.Path(t, "conftest"), "test", "--combine", "-o", "json", "-p", "../../policies", "-p", ownPolicy, ownManifests)
	violations, err := conftest.Violations(bytes.NewReader(output))
	if err != nil {
		t.Fatal(err)
	}
	sameLines(t, "conftest", describe(violations), want)

	sameLines(t, "the webhook", admitEach(t, ownManifests+"/routes.yaml", "--policy", ownPolicy, "--inventory", ownManifests+"/platform.yaml"), want)
}

func TestPlainPoliciesSayWhatTheySayInConftest(t *testing.T) {
	t.Parallel()
	for policy, flags := range map[string][]string{
		"testdata/conftest/policy": {"--data", "testdata/conftest/policy"},
		"testdata/conftest/older":  {"--rego-version", "v0"},
	} {
		var files []struct{ Failures, Warnings []struct{ Msg string } }
		output := verdictOf(t, testtool.Path(t, "conftest"), append([]string{"test", "-o", "json", "-p", policy, plainObjects}, flags...)...)
		if err := json.Unmarshal(output, &files); err != nil {
			t.Fatal(err)
		}
		var got, want []string
		for _, failure := range files[0].Failures {
			want = append(want, "error "+failure.Msg)
		}
		for _, warning := range files[0].Warnings {
			want = append(want, "warning "+warning.Msg)
		}
		for _, v := range violationsUnder(t, policy, plainObjects) {
			got = append(got, fmt.Sprintf("%s %s", v.Severity, v.Message))
		}
		sameLines(t, "eval", got, want)
	}
}

func TestPlainPoliciesGainFileAndLine(t *testing.T) {
	t.Parallel()
	var got []string
	for _, v := range violationsUnder(t, "testdata/conftest/policy", plainObjects) {
		got = append(got, fmt.Sprintf("%s:%d %s", v.Source.File, v.Source.Line, v.Rule))
	}
	sameLines(t, "eval", got, []string{
		plainObjects + ":1 main/deny",
		plainObjects + ":1 main/violation",
		plainObjects + ":8 main/deny-untrusted-image",
		plainObjects + ":17 main/warn",
	})
}
