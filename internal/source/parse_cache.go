package source

import (
	"crypto/sha256"
	"sync"

	"github.com/statute/statute/internal/source/parse"
)

// ParseCache holds the last version of each file that parsed. The zero value is empty, and a nil one holds nothing.
type ParseCache struct{ byName sync.Map }

type parsedVersion struct {
	digest [sha256.Size]byte
	file   *parse.File
}

func (c *ParseCache) get(name string, content []byte, parseIt func() (*parse.File, error)) (*parse.File, error) {
	if c == nil {
		return parseIt()
	}
	digest := sha256.Sum256(content)
	if known, ok := c.byName.Load(name); ok && known.(parsedVersion).digest == digest {
		return known.(parsedVersion).file, nil
	}
	file, err := parseIt()
	if err == nil {
		c.byName.Store(name, parsedVersion{digest, file})
	}
	return file, err
}
