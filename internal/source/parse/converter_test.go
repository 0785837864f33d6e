package parse

import (
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"k8s.io/apimachinery/pkg/util/json"
)

func TestAConverterGivesTheSameValueBeforeAndAfterItStartsAfresh(t *testing.T) {
	const text = `{"a": [1, 2.5, true, null, "1", {}, []], "b": {"a": 9007199254740993}}`
	var decoded any
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		t.Fatal(err)
	}
	var converter Converter
	first, second := converter.Value(decoded), converter.Value(decoded)
	converter.Value(strings.Repeat("x", converterBytes+1))
	third := converter.Value(decoded)

	if want := ast.MustParseTerm(text).Value; first.Compare(want) != 0 || third.Compare(want) != 0 {
		t.Errorf("got %v and then %v, want %v", first, third, want)
	}
	if first != second || first == third {
		t.Error("values must be shared until the converter has held too much, and no longer")
	}
}

func TestAConverterCountsAllThatItHolds(t *testing.T) {
	for name, large := range map[string]any{
		"a list without text": make([]any, converterBytes/memberBytes+1),
		"a key":               map[string]any{strings.Repeat("x", converterBytes): nil},
	} {
		var converter Converter
		first := converter.Value([]any{"a"})
		converter.Value(large)
		if first == converter.Value([]any{"a"}) {
			t.Errorf("it did not start afresh after %s", name)
		}
	}
}
