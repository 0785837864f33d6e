// Package kustomize runs kustomize's own library, offline and in memory. It first surveys
// what a build would read, so that it can cache the build, keep the library from the
// network, and tell the file and line of each object and of each failure.
package kustomize

import (
	"context"
	"fmt"
	"path"
	"slices"
	"testing/fstest"

	"github.com/statute/statute/internal/source"
)

// maxObjects bounds one build, since kustomize's time grows with the square.
const maxObjects = 5000

// Builder runs builds. It is safe for concurrent use.
type Builder struct {
	Cache *Cache
	// Bases and Charts may be nil. What would need them is then not rendered.
	Bases  source.BaseResolver
	Charts source.ChartInflater
}

// Build returns what kustomize prints. The scope is passed on to Charts.
func (b *Builder) Build(ctx context.Context, scope source.Scope, build source.Build) source.Output {
	if build.Folder.Repository == nil {
		build.Folder = source.NewRepository(fstest.MapFS{}, "post-render").At(".")
	}
	s := newSurvey(ctx, b, scope, build)
	if !s.isBuildable() {
		return s.finish()
	}
	s.dropIdlePatches()
	for {
		objects, err := s.run(len(s.steps))
		if ctx.Err() != nil {
			return source.Output{}
		}
		if err == nil {
			s.out.Documents = s.trace(objects)
			return s.finish()
		}
		culprit, err := s.blame(err)
		if !s.excuse(culprit) {
			s.refuse(culprit, err)
			return s.finish()
		}
	}
}

func (s *survey) isBuildable() bool {
	if s.size > maxObjects {
		s.unrendered(s.top, s.top.at(), "kustomization "+s.top.folder.Name(), fmt.Sprintf("it has more than %d objects, which is the limit", maxObjects), "")
		return false
	}
	return len(s.out.Failures) == 0
}

// finish says whose the failures are, and where the objects that are missing would have gone.
func (s *survey) finish() source.Output {
	namespace := ""
	if s.top != nil {
		namespace = s.top.Namespace
	}
	for i := range s.out.Failures {
		s.out.Failures[i].Name, s.out.Failures[i].Namespace = s.build.Folder.Name(), namespace
	}
	s.out.Failures, s.out.Unrendered = distinct(s.out.Failures), distinct(s.out.Unrendered)
	return s.out
}

func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// room is how far a path may lead above the top of its repository.
const room = "/_/_/_/_/_/_/_/_"

// stagedPath is where kustomize finds a file. It is the same for two copies of a repository, which so share builds.
func (s *survey) stagedPath(at source.Location) string {
	i := slices.Index(s.repositories, at.Repository)
	if i < 0 {
		i, s.repositories = len(s.repositories), append(s.repositories, at.Repository)
	}
	return path.Join(fmt.Sprintf("/statute%d", i), room, at.Path)
}
