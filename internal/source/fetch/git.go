package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	fullCommit  = regexp.MustCompile(`^[0-9a-f]{40}$`)
	shortCommit = regexp.MustCompile(`^[0-9a-f]{7,40}$`)
)

// Git returns a folder with the files of a repository at a revision.
func (f *Fetcher) Git(ctx context.Context, url string, ref Ref) (string, error) {
	local, remote, err := f.locate(url)
	switch {
	case err != nil:
	case local != "":
		local, err = folder(local)
	case !IsURL(remote):
		err = errors.New("it is not the URL of a Git repository")
	default:
		repository := gitRemote{url: remote, isMirror: remote != url}
		s := request{url: remote, wanted: cmp.Or(ref.String(), "HEAD")}
		if ref.Commit != "" || fullCommit.MatchString(s.wanted) {
			s.keep = forever
		}
		s.resolve = func(ctx context.Context) (string, func(string) error, error) {
			commit, name, err := repository.resolve(ctx, ref)
			return commit, func(dir string) error { return repository.export(ctx, commit, name, dir) }, err
		}
		local, err = f.get(ctx, s)
	}
	return local, failed(url, err)
}

// gitRemote is reached with the git program, which has the user's logins and keys.
type gitRemote struct {
	url string
	// isMirror says that the user named it, not a manifest, so it may be on this machine.
	isMirror bool
}

// resolve returns a commit, and the name to fetch it by, which is empty for part of a hash.
func (g gitRemote) resolve(ctx context.Context, ref Ref) (commit, name string, err error) {
	wanted := cmp.Or(ref.String(), "HEAD")
	if fullCommit.MatchString(wanted) {
		return wanted, wanted, nil
	}
	listed, err := g.run(ctx, "", "ls-remote", "--", g.url)
	if err != nil {
		return "", "", err
	}
	commits, tags := map[string]string{}, map[string]bool{}
	for line := range strings.Lines(listed) {
		commit, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		commits[name] = commit
		if tag, ok := strings.CutPrefix(name, "refs/tags/"); ok {
			tags[tag] = true
		}
	}
	if ref.Commit == "" && ref.SemVer != "" {
		if wanted, err = newest(slices.Sorted(maps.Keys(tags)), ref.SemVer); err != nil {
			return "", "", err
		}
	}
	for _, name := range []string{wanted, "refs/tags/" + wanted, "refs/heads/" + wanted} {
		if commit, ok := commits[name]; ok {
			return commit, name, nil
		}
	}
	if shortCommit.MatchString(wanted) {
		return wanted, "", nil
	}
	return "", "", fmt.Errorf("it has no branch or tag %s", wanted)
}

// verbatim stops a repository's own attributes from dropping files or running a filter.
const verbatim = "* -export-ignore -export-subst -filter -text\n"

// export checks nothing out, so no hook runs.
func (g gitRemote) export(ctx context.Context, commit, name, dir string) error {
	store := dir + ".git"
	if _, err := g.run(ctx, "", "init", "--bare", "--template=", store); err != nil {
		return err
	}
	if err := errors.Join(os.Mkdir(filepath.Join(store, "info"), 0o700), os.WriteFile(filepath.Join(store, "info", "attributes"), []byte(verbatim), 0o600)); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go limitSize(ctx, store, cancel)

	arguments := []string{"fetch", "--no-tags", "--depth=1", "--", g.url, name}
	if name == "" {
		arguments = []string{"fetch", "--", g.url, "+refs/heads/*:refs/heads/*"}
	}
	if _, err := g.run(ctx, store, arguments...); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	command := g.command(ctx, store, "archive", "--format=tar", "--end-of-options", commit)
	packed, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return err
	}
	if err = unpack(packed, dir); err != nil {
		cancel(err)
	}
	if command.Wait() != nil {
		return cmp.Or(err, fmt.Errorf("it has no commit %s", commit))
	}
	return err
}

// limitSize watches a fetch, which Git itself does not bound.
func limitSize(ctx context.Context, dir string, cancel context.CancelCauseFunc) {
	for ticks := time.Tick(time.Second / 4); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		var size int64
		_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
			if err == nil { // Git renames files as it goes.
				if info, err := entry.Info(); err == nil {
					size += info.Size()
				}
			}
			return nil
		})
		if size > maxDownloadBytes {
			cancel(errTooLarge)
		}
	}
}

func (g gitRemote) command(ctx context.Context, store string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", slices.Concat([]string{"-c", "core.hooksPath=" + os.DevNull, "-c", "maintenance.auto=false"}, arguments)...)
	protocols := "https:http:ssh:git"
	if g.isMirror {
		protocols += ":file"
	}
	// A Git hook that runs Statute has variables that lead to the user's own repository.
	command.Env = slices.DeleteFunc(os.Environ(), ownRepository.MatchString)
	command.Env = append(command.Env, "GIT_TERMINAL_PROMPT=0", "GIT_ALLOW_PROTOCOL="+protocols)
	if store != "" {
		command.Env = append(command.Env, "GIT_DIR="+store)
	}
	command.WaitDelay = time.Second
	return command
}

var ownRepository = regexp.MustCompile(`^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR)=`)

func (g gitRemote) run(ctx context.Context, store string, arguments ...string) (string, error) {
	output, err := g.command(ctx, store, arguments...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		first, _, _ := bytes.Cut(bytes.TrimSpace(exit.Stderr), []byte("\n"))
		return "", fmt.Errorf("git: %s", bytes.TrimPrefix(bytes.TrimSpace(first), []byte("fatal: ")))
	}
	return string(output), err
}
