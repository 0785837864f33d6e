// Package gitbase copies an earlier commit of the current repository to a
// temporary folder, and leaves the repository's index and files alone.
package gitbase

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/statute/statute/internal/plainfile"
)

// Copy is the whole of one commit, since a kustomization may refer to any part of it.
type Copy struct {
	// Workdir and root are in the repository itself.
	Workdir, root string
	// scratch holds the copy, in which place is what the working directory is in the repository.
	scratch, place string
}

// Checkout copies the commit where HEAD parted from ref: what has happened on ref since is no
// part of the change. If the two share no history, as in a shallow clone, it copies ref itself.
// Before a repository's first commit, HEAD is empty. The caller must call Remove.
func Checkout(ctx context.Context, ref string) (*Copy, error) {
	root, err := git(ctx, "", nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	prefix, err := git(ctx, "", nil, "rev-parse", "--show-prefix")
	if err != nil {
		return nil, err
	}
	commit, err := git(ctx, root, nil, "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	if err == nil {
		if fork, err := git(ctx, root, nil, "merge-base", commit, "HEAD"); err == nil {
			commit = fork
		}
	} else if _, err := git(ctx, root, nil, "symbolic-ref", "--quiet", "HEAD"); ref == "HEAD" && err == nil {
		commit = "--empty"
	} else {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("git knows no commit %q; in CI, fetch it first", ref))
	}

	scratch, err := os.MkdirTemp("", "statute-base-")
	if err != nil {
		return nil, err
	}
	tree := filepath.Join(scratch, "tree")
	c := &Copy{root: filepath.Clean(root), Workdir: filepath.Join(root, prefix), scratch: scratch, place: filepath.Join(tree, prefix)}
	if err := cmp.Or(checkout(ctx, root, commit, tree, filepath.Join(scratch, "index")), os.MkdirAll(c.place, 0o700)); err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
}

// checkout uses an index of its own. `git archive` would leave out what is marked export-ignore.
func checkout(ctx context.Context, root, commit, tree, index string) error {
	env := []string{"GIT_INDEX_FILE=" + index, "GIT_LFS_SKIP_SMUDGE=1"}
	if _, err := git(ctx, root, env, "read-tree", commit); err != nil {
		return err
	}
	if _, err := git(ctx, root, env, "checkout-index", "--all", "--prefix="+filepath.ToSlash(tree)+"/"); err != nil {
		return err
	}
	// Paths in a Flux Kustomization count from the folder that holds .git.
	return os.MkdirAll(filepath.Join(tree, ".git"), 0o700)
}

// Remove deletes the copy.
func (c *Copy) Remove() error { return os.RemoveAll(c.scratch) }

// Enter calls visit with the working directory moved to its place in the copy.
func (c *Copy) Enter(visit func() error) error {
	origin, err := os.Getwd()
	if err != nil {
		return err
	}
	if err := os.Chdir(c.place); err != nil {
		return err
	}
	return errors.Join(visit(), os.Chdir(origin))
}

// Paths names, for use within Enter, paths that were given in the repository. One that the
// commit lacks is left out, and one outside the repository still names the same file.
func (c *Copy) Paths(paths []string) []string {
	var found []string
	for _, path := range paths {
		name, onDisk := c.locate(path)
		if _, err := os.Stat(onDisk); !errors.Is(err, os.ErrNotExist) {
			found = append(found, name)
		}
	}
	return found
}

// ReadFile reads the commit's version of a file.
func (c *Copy) ReadFile(path string) ([]byte, error) {
	_, onDisk := c.locate(path)
	return plainfile.Read(onDisk)
}

// locate returns a path's name within Enter, and where it is from any working directory.
func (c *Copy) locate(path string) (name, onDisk string) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Workdir, path)
	}
	// Git names the root without links. A path that the change deleted has none to follow.
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	below, rootErr := filepath.Rel(c.root, path)
	name, err := filepath.Rel(c.Workdir, path)
	if rootErr != nil || err != nil || !filepath.IsLocal(below) {
		return path, path
	}
	return name, filepath.Join(c.place, name)
}

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && stderr.Len() > 0:
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(stderr.Bytes()))
	case err != nil:
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
