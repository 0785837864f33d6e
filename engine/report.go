package engine

import "encoding/json"

// Report is the verdict on a world. Its JSON is the output of `statute eval -o json`.
type Report struct {
	APIVersion string      `json:"apiVersion"`
	Kind       string      `json:"kind"`
	Resources  []Resource  `json:"resources"`
	Violations []Violation `json:"violations"`
	Summary    Summary     `json:"summary"`
	// KindsWithoutSchema, each Kind.GROUP, are those whose objects could not be checked against one.
	KindsWithoutSchema []string `json:"kindsWithoutSchema,omitempty"`
}

// Ref names a resource. Only Kubernetes objects have an APIVersion.
type Ref struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

// String writes the reference as in "HTTPRoute shop/web".
func (r Ref) String() string {
	if r.Namespace == "" {
		return r.Kind + " " + r.Name
	}
	return r.Kind + " " + r.Namespace + "/" + r.Name
}

// Resource is an object of the input, or one that a pack derived from several documents.
type Resource struct {
	Ref
	// ID is GROUP/Kind/NAMESPACE/NAME, which no API version changes.
	ID        string     `json:"-"`
	Source    Source     `json:"source,omitzero"`
	Readiness *Readiness `json:"readiness,omitempty"`
	// Status has the shape that the kind's own controller writes. Resources may share its bytes, so do not modify them.
	Status json.RawMessage `json:"status,omitempty"`
	Glance *Glance         `json:"-"`

	suppressed int
}

// Readiness says whether an observed object is ready, and what decided it.
type Readiness struct {
	State   string `json:"state"`
	Message string `json:"message"`
}

// Glance is how a pack wants a resource shown to people: a node of a tree, or a row of a table.
type Glance struct {
	Text string `json:"text"`
	// Health is "ok", "unknown", "warn" or "bad".
	Health string `json:"health"`
	// Lacks has each GROUP/Kind that the input needs before the resource can be checked.
	Lacks []string `json:"lacks"`
	// StatusChecked says that the pack found no failure in what the resource reports, whatever its Readiness.
	StatusChecked bool   `json:"status_checked"`
	Label         string `json:"label"`
	// Under is the ID of the resource that this one hangs under.
	Under   string   `json:"under"`
	Details []string `json:"details"`
	Table   *Table   `json:"-"`
	Cells   []string `json:"cells"`
	Order   string   `json:"order"`
}

// Table heads the rows that point to it.
type Table struct {
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
}

// Violation is one finding. One about a file has no Resource.
type Violation struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Resource *Ref     `json:"resource,omitempty"`
	Path     string   `json:"path,omitempty"`
	Source   Source   `json:"source,omitzero"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix,omitempty"`
	// Key tells it from others of its rule on the same field. Unlike Message, it is not reworded.
	Key string `json:"key,omitempty"`
	// Related are the other objects that it is about.
	Related List[Related] `json:"related,omitzero"`
	// Environments are those in which it holds, unless it holds wherever its resource is deployed.
	Environments List[string] `json:"environments,omitzero"`
	// Unverified is the reason why the input cannot show that it is so, such as "not-in-input".
	Unverified string `json:"unverified,omitempty"`
	// Curable says of this one violation what Rule.Curable says of all.
	Curable bool `json:"-"`
}

// Related is an object that a violation is about.
type Related struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Missing says that it was looked for in vain.
	Missing bool `json:"missing,omitempty"`
}

func (r Related) id() string { return objectID(r.Group+"/"+r.Kind, r.Namespace, r.Name) }

// Severity says how much a violation matters.
type Severity string

// The severities, worst first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
	// Ignore is for Settings.Severities only, where it drops a rule's violations.
	Ignore Severity = "ignore"
)

// Rank is higher for a worse severity, and 0 for a word that is none.
func (s Severity) Rank() int {
	switch s {
	case Error:
		return 3
	case Warning:
		return 2
	case Info:
		return 1
	}
	return 0
}

// Summary counts what was read and found.
type Summary struct {
	Resources int `json:"resources"`
	Errors    int `json:"errors"`
	Warnings  int `json:"warnings"`
	Infos     int `json:"infos"`
	// Inventory counts the objects that could be referred to but were not reported on.
	Inventory int `json:"inventory,omitempty"`
	// Skipped counts the documents that are no object and that no pack recognised.
	Skipped int `json:"skipped,omitempty"`
	// Suppressed counts the violations that an annotation, or the severity Ignore, took out.
	Suppressed int `json:"suppressed,omitempty"`
	// Baselined counts those that a baseline took out.
	Baselined int `json:"baselined,omitempty"`
}

// Recount brings the summary's counts of resources and severities up to date.
func (r *Report) Recount() {
	counts := map[Severity]int{}
	for _, violation := range r.Violations {
		counts[violation.Severity]++
	}
	r.Summary.Resources = len(r.Resources)
	r.Summary.Errors, r.Summary.Warnings, r.Summary.Infos = counts[Error], counts[Warning], counts[Info]
}
