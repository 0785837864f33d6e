package parse

import (
	"cmp"

	"github.com/statute/statute/engine"
)

// position counts lines and characters from 1.
type position struct{ line, column uint32 }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.line, q.line), cmp.Compare(p.column, q.column))
}

// place says where a value was written. A file's places are in reading order,
// so a value's members follow it, up to end. They hold no pointers, which
// spares the garbage collector.
type place struct {
	position
	// key is the checksum of the key that the value is under.
	key uint32
	end uint32
}

// mergeKey stands in a place for YAML's << key.
var mergeKey = checksum("<<")

// locator is the engine.Locator of one document.
type locator struct {
	file     *File
	root     uint32
	template string
}

func (l *locator) Locate(path engine.Path) engine.Source {
	at := l.root
	for _, step := range path {
		next, ok := l.file.step(at, step)
		if !ok {
			break
		}
		at = next
	}
	source := l.file.source(l.file.places[at].position)
	source.Template = l.template
	return source
}

func (f *File) source(at position) engine.Source {
	return engine.Source{File: f.Name, Line: int(at.line), Column: int(at.column)}
}

// members yields the places of a value's members. An alias has those of its anchor.
func (f *File) members(parent uint32) func(yield func(uint32) bool) {
	if anchor, ok := f.aliases[parent]; ok {
		parent = anchor
	}
	return func(yield func(uint32) bool) {
		for at := parent + 1; at < f.places[parent].end && yield(at); {
			at = f.places[at].end
		}
	}
}

func (f *File) step(parent uint32, step any) (uint32, bool) {
	switch step := step.(type) {
	case string:
		return f.field(parent, checksum(step))
	case int:
		for at := range f.members(parent) {
			if step == 0 {
				return at, true
			}
			step--
		}
	}
	return 0, false
}

// field finds the last of a map's keys that matches, whether its own or merged.
func (f *File) field(parent, key uint32) (found uint32, ok bool) {
	for at := range f.members(parent) {
		switch f.places[at].key {
		case key:
			found, ok = at, true
		case mergeKey:
			if merged, has := f.mergedField(at, key); has {
				found, ok = merged, true
			}
		}
	}
	return found, ok
}

func (f *File) mergedField(merge, key uint32) (uint32, bool) {
	if !f.mergeLists[merge] {
		return f.field(merge, key)
	}
	for merged := range f.members(merge) {
		if at, ok := f.field(merged, key); ok {
			return at, true
		}
	}
	return 0, false
}
