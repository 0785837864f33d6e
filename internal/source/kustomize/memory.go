package kustomize

import (
	"io/fs"
	"path"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// memory has the two methods that a build calls. Kustomize's own file system in memory refuses many file names.
type memory struct {
	filesys.FileSystem
	files   map[string][]byte
	folders map[string]bool
}

func newMemory(files map[string][]byte) memory {
	m := memory{filesys.MakeFsInMemory(), files, map[string]bool{"/": true}}
	for name := range files {
		for folder := path.Dir(name); !m.folders[folder]; folder = path.Dir(folder) {
			m.folders[folder] = true
		}
	}
	return m
}

func (m memory) ReadFile(name string) ([]byte, error) {
	if content, ok := m.files[path.Clean(name)]; ok {
		return content, nil
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

func (m memory) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	if name = path.Clean(name); m.folders[name] {
		return filesys.ConfirmedDir(name), "", nil
	}
	_, err := m.ReadFile(name)
	return filesys.ConfirmedDir(path.Dir(name)), path.Base(name), err
}
