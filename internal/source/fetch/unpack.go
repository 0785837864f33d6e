package fetch

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

var errUnpacksTooLarge = fmt.Errorf("it holds more than %d MiB or %d files, which is the limit", maxUnpackedBytes>>20, maxUnpackedFiles)

// unpack writes a tar archive's files into a folder, and leaves no link that leads out of it.
func unpack(packed io.Reader, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	var links []string
	reader, room := tar.NewReader(packed), int64(maxUnpackedBytes)
	for count := 0; ; count++ {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return removeStrayLinks(root, links)
		} else if err != nil {
			return err
		}
		if room -= header.Size; room < 0 || count > maxUnpackedFiles {
			return errUnpacksTooLarge
		}
		if !filepath.IsLocal(header.Name) {
			return fmt.Errorf("the archive has a path that leads out of it: %q", header.Name)
		}
		if err := write(root, header, reader); err != nil {
			return err
		}
		if header.Typeflag == tar.TypeSymlink {
			links = append(links, header.Name)
		}
	}
}

func write(root *os.Root, header *tar.Header, content io.Reader) error {
	if err := root.MkdirAll(filepath.Dir(header.Name), 0o700); err != nil {
		return err
	}
	switch header.Typeflag {
	case tar.TypeSymlink:
		return root.Symlink(header.Linkname, header.Name)
	case tar.TypeReg:
		file, err := root.Create(header.Name)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	}
	return nil
}

func removeStrayLinks(root *os.Root, links []string) error {
	for _, name := range links {
		if _, err := root.Stat(name); err != nil {
			if err := root.Remove(name); err != nil {
				return err
			}
		}
	}
	return nil
}
