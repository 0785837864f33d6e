package policy

import (
	"slices"
	"strings"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/testtool"
)

// namesake is a pack with all that a user's may have. Its helpers are named as those of built-in packs are.
var namesake = map[string]string{
	"pack.rego": `package statute.NAME
parameters := {"word": {"description": "What to say.", "type": "string", "default": "unset"}}
stages := [{"name": "name", "kinds": ["/Service"]}]
_kind := "batch/Job"`,
	"stage.rego": `package statute.NAME.stage.name
facts contains {"key": input.metadata.namespace, "value": input.metadata.name}`,
	"missing.rego": `package statute.NAME.missing
import data.statute.api.world
finding(namespace) := concat(" ", array.concat([world.parameter("NAME", "word")], world.facts("NAME/name", namespace)))`,
	"rule.rego": `package statute.NAME.rules.mine
import data.statute.NAME
kinds := [data.statute.NAME._kind]
deny contains NAME.missing.finding(input.metadata.namespace)`,
	"rule_test.rego": `package statute.NAME_test
import data.harness
test_mine if {
	job := {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "a"}}
	service := {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "b"}}
	harness.fires("NAME/mine", [job, service], {"parameters": {"NAME": {"word": "set"}}})[0].message == "set b"
}`,
}

func namesakeOf(t *testing.T, name string) string {
	files := map[string]string{}
	for file, text := range namesake {
		files[file] = strings.ReplaceAll(text, "NAME", name)
	}
	return folderOf(t, files)
}

func TestAUsersPackAndALaterBuiltInOfItsNameBothWork(t *testing.T) {
	builtIn := engineOf(t)
	later := slices.DeleteFunc(builtIn.Packs(), func(name string) bool {
		return slices.Contains([]string{"bmc", "fleet", "gateway", "input", "mesh", "readiness"}, name)
	})
	input := engine.Input{Settings: engine.Settings{Parameters: map[string]any{}}}
	alone := findingsOn(t, builtIn, input, shop...)

	var sources, mine, want []string
	for _, name := range later {
		input.Settings.Parameters[name+".word"] = "set"
		sources, mine, want = append(sources, namesakeOf(t, name)), append(mine, name+"/mine"), append(want, name+"/mine error: set storefront")
	}
	eng := engineOf(t, sources...)
	got, others := split(findingsOn(t, eng, input, shop...), mine...)
	wantLines(t, "the user's packs", got, want)
	wantLines(t, "the built-in packs", others, alone)
	wantLines(t, "the names of packs", eng.Packs(), builtIn.Packs())

	tests, err := testtool.Must(Load(t.Context(), from(sources[0]))).Test(t.Context(), "")
	if err != nil || len(tests) != 1 || tests[0].Outcome != Passed {
		t.Errorf("the user's tests gave %+v, %v", tests, err)
	}
}

func TestABuiltInPackStaysPrivate(t *testing.T) {
	expectError(t, from(namesakeOf(t, "gateway")), "the name statute.gateway belongs to Statute")
	peeking := "package statute.acme.rules.a\nkinds := [\"/Pod\"]\ndeny contains \"a\" if data.statute.core.stages"
	expectError(t, from(folderOf(t, map[string]string{"a.rego": peeking})), "reaches what is private to Statute")
}

func TestMistakesInAUsersStagesAreNamed(t *testing.T) {
	const (
		stages = `stages := [{"name": "a", "kinds": ["/Pod"]}]`
		facts  = `facts contains {"key": "k", "value": 1}`
	)
	for want, c := range map[string]struct{ manifest, stage string }{
		`pack.rego:1: the package statute.acme: unknown key of a stage "kind"`: {`stages := [{"name": "a", "kind": ["/Pod"]}]`, facts},
		"a kind is written GROUP/Kind":                                         {`stages := [{"name": "a", "kinds": ["Pod"]}]`, facts},
		"must be acme/STAGE":                                                   {`stages := [{"name": "a", "keys_of": "gateway.parents"}]`, facts},
		"which is no stage of its pack":                                        {`stages := [{"name": "a", "needs": ["gateway/route"], "kinds": ["/Pod"]}]`, facts},
		"stage a gives nothing":                                                {stages, "fact := 1"},
		"may give only facts; rename status":                                   {stages, facts + "\nstatus := 1"},
		"would never be published":                                             {"stages := []", facts},
		`unknown pack "gatway"; did you mean`:                                  {stages + "\nneeds := [\"gatway\"]", facts},
		"names no index":                                                       {stages, `facts contains {"index": "observed", "key": "k", "value": 1}`},
	} {
		expectError(t, from(folderOf(t, map[string]string{
			"pack.rego":  "package statute.acme\n" + c.manifest,
			"stage.rego": "package statute.acme.stage.a\n" + c.stage,
			"rule.rego":  "package statute.acme.rules.r\nkinds := [\"/Pod\"]\ndeny contains \"no\" if false",
		})), want)
	}
}
