package kustomize

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
)

// redactedKey tells policies that an object's values are not the real ones.
const redactedKey = "statute/redacted"

// addGenerator makes the object even if a file is missing or encrypted, as one with secrets often is.
func (t *tree) addGenerator(l *layer, args types.GeneratorArgs, entry engine.Path, add func(*staged, types.GeneratorArgs)) {
	at := func(steps ...any) engine.Source { return l.at(slices.Concat(entry, steps)...) }
	redacted := false
	read := func(reference string, at engine.Source) []byte {
		content, ok := t.content(l, reference, at)
		if !ok || isEncrypted(content) {
			redacted = true
			return nil
		}
		return content
	}
	var keys []string
	var files, envs [][]byte
	for i, source := range args.FileSources {
		key, reference, hasKey := strings.Cut(source, "=")
		if !hasKey {
			key, reference = path.Base(source), source
		}
		keys, files = append(keys, key), append(files, read(reference, at("files", i)))
	}
	for i, reference := range args.EnvSources {
		envs = append(envs, read(reference, at("envs", i)))
	}
	if args.EnvSource != "" {
		envs = append(envs, read(args.EnvSource, at("env")))
	}
	l.size++
	l.add("generator", at(), func(s *staged) {
		args := args
		args.KvPairSources = types.KvPairSources{LiteralSources: args.LiteralSources}
		for i, content := range files {
			args.FileSources = append(args.FileSources, keys[i]+"="+s.write(content))
		}
		for _, content := range envs {
			args.EnvSources = append(args.EnvSources, s.write(content))
		}
		annotations := map[string]string{originKey: s.mark(engine.Document{Value: ast.Null{}, Locator: fixedPlace(at())})}
		if redacted {
			annotations[redactedKey] = "true"
		}
		args.Options = types.MergeGlobalOptionsIntoLocal(&types.GeneratorOptions{Annotations: annotations}, args.Options)
		add(s, args)
	})
}

// isEncrypted knows the marks of SOPS and git-crypt.
func isEncrypted(content []byte) bool {
	return bytes.Contains(content, []byte("ENC[AES256_GCM,")) || bytes.HasPrefix(content, []byte("\x00GITCRYPT"))
}
