package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/statute/statute/internal/once"
	"github.com/statute/statute/internal/plainfile"
)

// disk is a folder. Unlike os.DirFS it lets a path lead above it, as a
// kustomization's base may when the top was only the folder that was given.
type disk struct {
	top string
	// touched is as in Options.
	touched func(path string, isListed bool)
	// A disk serves one run, which asks about the same paths again and again.
	infos once.Map[string, fs.FileInfo]
	links once.Map[string, string]
}

func (d *disk) at(name string, isListed bool) string {
	full := filepath.Join(d.top, filepath.FromSlash(name))
	if d.touched != nil {
		d.touched(full, isListed)
	}
	return full
}

func (d *disk) Open(name string) (fs.File, error) {
	if info, err := d.Stat(name); err == nil && plainfile.IsSpecial(info) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: plainfile.ErrNotRegular}
	}
	return os.Open(d.at(name, false))
}

func (d *disk) Stat(name string) (fs.FileInfo, error) {
	return d.infos.Get(name, func() (fs.FileInfo, error) { return os.Stat(d.at(name, false)) })
}

func (d *disk) ReadLink(name string) (string, error) {
	return d.links.Get(name, func() (string, error) { return os.Readlink(d.at(name, false)) })
}

func (d *disk) Lstat(name string) (fs.FileInfo, error)     { return os.Lstat(d.at(name, false)) }
func (d *disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.at(name, true)) }

// locateOnDisk finds the repository of a path. Without Git, the paths below the working folder share one.
func (r *Reader) locateOnDisk(name string) (Location, fs.FileInfo, error) {
	info, err := os.Stat(name)
	if err != nil {
		return Location{}, nil, err
	}
	workdir, err := os.Getwd()
	if err != nil {
		return Location{}, nil, err
	}
	absolute := filepath.Clean(name)
	if !filepath.IsAbs(name) {
		absolute = filepath.Join(workdir, name)
	}
	top := absolute
	if !info.IsDir() {
		top = filepath.Dir(top)
	}
	top, isGit := gitTop(top)
	if !isGit && filepath.IsLocal(relative(workdir, top)) {
		top = workdir
	}
	repository := r.repositoryAt(top, isGit)
	if repository.name == "" {
		repository.name, repository.workdir = filepath.ToSlash(top), workdir
		if filepath.IsAbs(name) {
			repository.workdir = ""
		}
	}
	at := Location{repository, relative(top, absolute)}
	repository.spellings[at.Path] = name
	if !isGit && info.IsDir() {
		repository.given = append(repository.given, at)
	}
	return at, info, nil
}

func (r *Reader) repositoryAt(top string, isGit bool) *Repository {
	if r.repositories[top] == nil {
		repository := newRepository(&disk{top: top, touched: r.options.Touched}, "", r.options.Seen, &r.documents)
		repository.loose, repository.cache = !isGit, r.options.Parsed
		if repository.URLs = r.options.URLs; isGit && repository.URLs == nil {
			repository.URLs = Remotes(top)
		}
		r.repositories[top] = repository
	}
	return r.repositories[top]
}

// Name is the path as users see it: below a path that they gave, it starts as they spelt that.
func (l Location) Name() string {
	r := l.Repository
	for above := l.Path; len(r.spellings) > 0 && path.Base(above) != ".."; above = path.Dir(above) {
		switch name, ok := r.spellings[above]; {
		case ok && above == l.Path:
			return name
		case ok && above == ".":
			return join(name, l.Path)
		case ok:
			return join(name, l.Path[len(above)+1:])
		}
		if above == "." {
			break
		}
	}
	switch {
	case r.workdir != "":
		return relative(r.workdir, filepath.Join(r.name, l.Path))
	case l.Path == ".":
		return r.name
	case len(r.spellings) > 0:
		return path.Join(r.name, l.Path)
	}
	return join(r.name, l.Path)
}

func join(folder, name string) string {
	if folder == "." {
		return name
	}
	return strings.TrimSuffix(folder, "/") + "/" + name
}

func relative(from, to string) string {
	if below, err := filepath.Rel(from, to); err == nil {
		to = below
	}
	return filepath.ToSlash(to)
}

// gitTop returns the top of the Git repository that a folder is in, or else the folder.
func gitTop(folder string) (string, bool) {
	for top := folder; ; top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return top, true
		}
		if top == filepath.Dir(top) {
			return folder, false
		}
	}
}

var remoteURL = regexp.MustCompile(`(?m)^\s*\[remote [^\[]*?^\s*url\s*=\s*"?([^"\s]+)`)

// Remotes returns the URLs of the Git repository that a folder is in. It reads them itself, since an image for CI may have no git.
func Remotes(folder string) []string {
	top, _ := gitTop(folder)
	// In a worktree or a submodule, files lead on to the real folder.
	follow := func(from, file, prefix string) (string, bool) {
		content, err := plainfile.Read(filepath.Join(from, file))
		to := strings.TrimSpace(strings.TrimPrefix(string(content), prefix))
		if !filepath.IsAbs(to) {
			to = filepath.Join(from, to)
		}
		return to, err == nil
	}
	git, isLink := follow(top, ".git", "gitdir:")
	if !isLink {
		git = filepath.Join(top, ".git")
	}
	git, _ = follow(git, "commondir", "")
	config, _ := plainfile.Read(filepath.Join(git, "config")) // Without one there are no remotes.
	var urls []string
	for _, match := range remoteURL.FindAllSubmatch(config, -1) {
		urls = append(urls, string(match[1]))
	}
	return urls
}
