package policy

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/bundle"
)

const signaturesFile = ".signatures.json"

// verifier checks signatures as OPA does. With no key it admits anything.
type verifier struct{ config *bundle.VerificationConfig }

func newVerifier(keyFile, algorithm string) (verifier, error) {
	if keyFile == "" {
		return verifier{}, nil
	}
	key, err := os.ReadFile(keyFile)
	if err != nil {
		return verifier{}, fmt.Errorf("policy key: %w", err)
	}
	const id = "default"
	keys := map[string]*bundle.KeyConfig{id: {Key: string(key), Algorithm: algorithm}}
	return verifier{bundle.NewVerificationConfig(keys, id, "", nil)}, nil
}

func (v verifier) isStrict() bool { return v.config != nil }

// admit checks all the files of a source, and returns its Rego and data in a fixed order.
func (v verifier) admit(files []file) ([]file, error) {
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	for i := 1; i < len(files); i++ {
		if files[i].path == files[i-1].path {
			return nil, fmt.Errorf("it holds %s twice", files[i].path)
		}
	}
	if v.isStrict() {
		at := slices.IndexFunc(files, func(f file) bool { return f.path == signaturesFile })
		if at < 0 {
			return nil, errors.New("it is not signed, and a key was given")
		}
		if err := v.verify(files[at].content, slices.Concat(files[:at], files[at+1:])); err != nil {
			return nil, fmt.Errorf("it does not verify with the key: %w", err)
		}
	}
	return slices.DeleteFunc(files, func(f file) bool {
		return !isRego(f.path) && !mayBeData(f.path) || strings.Contains("/"+f.path, "/.")
	}), nil
}

// verify requires that the files are exactly those that were signed.
func (v verifier) verify(encoded []byte, files []file) error {
	var signatures bundle.SignaturesConfig
	if err := json.Unmarshal(encoded, &signatures); err != nil {
		return fmt.Errorf("%s: %w", signaturesFile, err)
	}
	signed, err := bundle.VerifyBundleSignature(signatures, v.config)
	if err != nil {
		return err
	}
	// opa sign keeps the ./ that tar puts before a name.
	unseen := map[string]bundle.FileInfo{}
	for name, info := range signed {
		unseen[path.Clean("/" + name)[1:]] = info
	}
	for _, f := range files {
		if err := bundle.VerifyBundleFile(f.path, *bytes.NewBuffer(f.content), unseen); err != nil {
			return err
		}
	}
	if len(unseen) > 0 {
		return fmt.Errorf("it lacks %s", strings.Join(slices.Sorted(maps.Keys(unseen)), ", "))
	}
	return nil
}
