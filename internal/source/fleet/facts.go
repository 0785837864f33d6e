package fleet

import (
	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// plansIndex holds a Plan under the id of each Bundle that was made from files, and of each HelmOp.
const plansIndex = "fleet.plans"

// Plan is what came of reading and rendering one bundle. It holds no verdict.
// Its paths lead into the fleet.yaml, or into the HelmOp.
type Plan struct {
	// Standalone says that no GitRepo names the bundle, so its targets were assumed.
	Standalone bool `json:"standalone,omitempty"`
	// Unnamed says that the Bundle's real name begins with that of a GitRepo which is not in the input.
	Unnamed bool `json:"unnamed,omitempty"`
	// Targets has the path of each of the Bundle's first targets, which are those that the file gives.
	Targets        []engine.Path   `json:"targets,omitempty"`
	UnknownKeys    []UnknownKey    `json:"unknown_keys,omitempty"`
	Missing        []Missing       `json:"missing,omitempty"`
	Unused         []Unused        `json:"unused,omitempty"`
	TemplateFaults []TemplateFault `json:"template_faults,omitempty"`
	Variants       []Variant       `json:"variants,omitempty"`
}

// UnknownKey is a key that Fleet does not read.
type UnknownKey struct {
	Path engine.Path `json:"path"`
	// Known has the keys that it does read there.
	Known []string `json:"known"`
}

// Missing is a file or folder that an option names, and that Fleet does not find.
type Missing struct {
	Path engine.Path `json:"path"`
	// What is "path", "options file", "values file", "chart", "kustomization" or "overlay".
	What string `json:"what"`
	// Name counts from the top of the repository, as does Near, which it may be a slip for.
	Name string `json:"name"`
	Near string `json:"near,omitempty"`
	// Outside says that it exists, but is not among the files that Fleet copies into the bundle.
	Outside bool `json:"outside,omitempty"`
}

func missing(path engine.Path, what string, at source.Location) Missing {
	if at.IsFile() {
		return Missing{Path: path, What: what, Name: at.Path, Outside: true}
	}
	return Missing{Path: path, What: what, Name: at.Path, Near: at.Near()}
}

// Unused is an option that Fleet reads, and then does nothing with.
type Unused struct {
	Path engine.Path `json:"path"`
	// Option is "valuesFiles" or "overlays".
	Option string `json:"option"`
}

// TemplateFault is a value whose template does not give a value.
type TemplateFault struct {
	Path engine.Path `json:"path"`
	// Cluster is NAMESPACE/NAME, or empty if the template would fail on any.
	Cluster string `json:"cluster"`
	// Lacks is what the template asks of the cluster in vain, such as .ClusterLabels.region.
	Lacks string `json:"lacks,omitempty"`
	// Error is empty if Fleet carries on with a blank.
	Error string `json:"error,omitempty"`
}

// Variant is the bundle under one set of customizations.
type Variant struct {
	Options Shown        `json:"options"`
	State   source.State `json:"state"`
	// Assumed says that perhaps no cluster gets it.
	Assumed bool `json:"assumed,omitempty"`
	// NamespacePath is where the namespace that is forced on all objects is set. It is absent if the GitRepo sets it.
	NamespacePath engine.Path `json:"namespace_path,omitempty"`
	// Forced has the name of one object for each GROUP/Kind that the namespace is forced on.
	Forced map[string]string `json:"forced,omitempty"`
}

// Shown has the options that decide what is deployed.
type Shown struct {
	// Name is that of the customization, or of several with a + between them.
	Name             string   `json:"name"`
	Namespace        string   `json:"namespace,omitempty"`
	DefaultNamespace string   `json:"defaultNamespace,omitempty"`
	ServiceAccount   string   `json:"serviceAccount,omitempty"`
	Chart            string   `json:"chart,omitempty"`
	Version          string   `json:"version,omitempty"`
	ReleaseName      string   `json:"releaseName,omitempty"`
	KustomizeDir     string   `json:"kustomizeDir,omitempty"`
	Overlays         []string `json:"overlays,omitempty"`
	// ValuesHash stands for the values, which may be secret.
	ValuesHash string `json:"valuesHash,omitempty"`
}

// Scan is the Details of a GitRepo's source.Outcome.
type Scan struct {
	// Missing has paths that lead into the GitRepo.
	Missing []Missing `json:"missing,omitempty"`
}
