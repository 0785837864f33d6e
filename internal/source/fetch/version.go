package fetch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// Ref picks a revision. The first field that is set decides, and with none it is the default branch or the tag latest.
type Ref struct {
	// Commit is a Git commit, or an OCI digest.
	Commit string
	// SemVer is a range, and picks the newest tag in it.
	SemVer string
	// Name is a branch, a tag, a full reference or a commit.
	Name string
}

func (r Ref) String() string { return cmp.Or(r.Commit, r.SemVer, r.Name) }

func isExact(version string) bool {
	_, err := semver.StrictNewVersion(strings.TrimPrefix(version, "v"))
	return err == nil
}

// newest picks as Helm does: the very text if it is there, else the highest version in the range.
func newest(versions []string, wanted string) (string, error) {
	if slices.Contains(versions, wanted) {
		return wanted, nil
	}
	wanted = cmp.Or(wanted, "*")
	allowed, err := semver.NewConstraint(wanted)
	if err != nil {
		return "", fmt.Errorf("%q is not a version or a range of versions", wanted)
	}
	var best *semver.Version
	for _, text := range versions {
		if version, err := semver.NewVersion(text); err == nil && allowed.Check(version) && (best == nil || version.GreaterThan(best)) {
			best = version
		}
	}
	if best == nil {
		return "", fmt.Errorf("it has no version %s", wanted)
	}
	return best.Original(), nil
}
