package source

import "github.com/statute/statute/engine"

// Output is what came of rendering something. A renderer returns no error: what
// went wrong is in here, and the caller of the plan looks at the context.
type Output struct {
	Documents  []Document
	Failures   []Failure
	Unrendered []Unrendered
	// Notices are other findings about the files.
	Notices []engine.Notice
	// Used holds the files that went into it, and the folders that did as a
	// whole, such as a chart. They are not evaluated again by themselves.
	Used []Location
	// Covered holds the folders that it deploys. A manifest below one, which nothing uses, is left out.
	Covered []Location
	// Excluded holds the manifests below those that the user told it to pass over.
	Excluded []Location
	// Attempts are counted in the last line of a report.
	Attempts []Attempt
}

// Add joins another output to this one.
func (o *Output) Add(other Output) {
	o.Documents = append(o.Documents, other.Documents...)
	o.Failures = append(o.Failures, other.Failures...)
	o.Unrendered = append(o.Unrendered, other.Unrendered...)
	o.Notices = append(o.Notices, other.Notices...)
	o.Used = append(o.Used, other.Used...)
	o.Covered = append(o.Covered, other.Covered...)
	o.Excluded = append(o.Excluded, other.Excluded...)
	o.Attempts = append(o.Attempts, other.Attempts...)
}

// State is that of a delivery object which came to this output.
func (o *Output) State() State {
	switch {
	case len(o.Failures) > 0:
		return StateFailed
	case len(o.Unrendered) > 0 && len(o.Documents) == 0:
		return StateUnrendered
	}
	return StateRendered
}

// Failure is a build that the real tool refuses. It becomes input/build-failed, and a Gap.
type Failure struct {
	// At is the line that causes it.
	At engine.Source
	// Message has the tool's reason. It must not quote a Secret's values.
	Message, Fix string
	// Name is what was being built, such as a folder or a release.
	Name string
	// Key tells it from other failures in its file, and does not change with a line or a wording. It may be empty.
	Key string
	// Reported says that a pack reports the cause, so that there is only the Gap.
	Reported bool
	// Namespace is where its objects would have gone; "" for anywhere.
	Namespace string
}

// Unrendered is something that the real tool can do and Statute could not. It becomes input/unrendered, and a Gap.
type Unrendered struct {
	At engine.Source
	// Name says which one it is, as in "HelmRelease shop/web".
	Name string
	// Cause ends the sentence "NAME was not rendered: ...", and names nothing,
	// since all that have the same Cause are folded into one notice.
	// If it is empty there is no notice, as when a rule reports the reason.
	Cause string
	// Fix is the command that renders it. A folded notice has that of the first.
	Fix string
	// Namespace is where its objects would have gone; "" for anywhere.
	Namespace string
	// Remote says that its content is not in this repository, as with a chart that was not fetched.
	Remote bool
	// PublicURL is the repository that holds it, if that is known to be read without a login. It is never shown.
	PublicURL string
	// OnlyUnchecked says that its objects are all there, and that it was a check of them that could not be made. It leaves no Gap.
	OnlyUnchecked bool
}

// Attempt counts towards a line such as "41 of 69 Helm releases rendered".
type Attempt struct {
	// What is a plural, such as "Helm releases".
	What     string
	Rendered bool
}
