package fleet

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// These types have every key of a fleet.yaml, so that any other is known to be
// unknown. They are embedded as Fleet's own are, since that decides where the
// YAML library takes a number for a string.

type fleetYAML struct {
	Name        string            `json:"name"`
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	bundleSpec
	TargetCustomizations []target   `json:"targetCustomizations"`
	OverrideTargets      []criteria `json:"overrideTargets"`
	ImageScans           []any      `json:"imageScans"`
}

type bundleSpec struct {
	options
	Paused                  bool         `json:"paused"`
	RolloutStrategy         *rollout     `json:"rolloutStrategy"`
	TargetCustomizationMode string       `json:"targetCustomizationMode"`
	Targets                 []target     `json:"targets"`
	TargetRestrictions      []criteria   `json:"targetRestrictions"`
	DependsOn               []dependency `json:"dependsOn"`
}

// criteria choose clusters. All that are set must hold.
type criteria struct {
	Name                 string                `json:"name,omitempty"`
	ClusterName          string                `json:"clusterName,omitempty"`
	ClusterSelector      *metav1.LabelSelector `json:"clusterSelector,omitempty"`
	ClusterGroup         string                `json:"clusterGroup,omitempty"`
	ClusterGroupSelector *metav1.LabelSelector `json:"clusterGroupSelector,omitempty"`
}

type target struct {
	options
	Name                 string                `json:"name"`
	ClusterName          string                `json:"clusterName"`
	ClusterSelector      *metav1.LabelSelector `json:"clusterSelector"`
	ClusterGroup         string                `json:"clusterGroup"`
	ClusterGroupSelector *metav1.LabelSelector `json:"clusterGroupSelector"`
	DoNotDeploy          bool                  `json:"doNotDeploy"`
}

func (t target) criteria() criteria {
	return criteria{t.Name, t.ClusterName, t.ClusterSelector, t.ClusterGroup, t.ClusterGroupSelector}
}

type options struct {
	DefaultNamespace string      `json:"defaultNamespace"`
	Namespace        string      `json:"namespace"`
	ServiceAccount   string      `json:"serviceAccount"`
	Helm             helmOptions `json:"helm"`
	Kustomize        struct {
		Dir string `json:"dir"`
	} `json:"kustomize"`
	YAML struct {
		Overlays []string `json:"overlays"`
	} `json:"yaml"`
	NamespaceLabels      map[string]string `json:"namespaceLabels"`
	NamespaceAnnotations map[string]string `json:"namespaceAnnotations"`
	CreateNamespace      bool              `json:"createNamespace"`
	DeleteNamespace      bool              `json:"deleteNamespace"`
	DeleteCRDResources   bool              `json:"deleteCRDResources"`
	KeepResources        bool              `json:"keepResources"`
	ForceSyncGeneration  int64             `json:"forceSyncGeneration"`
	CorrectDrift         struct {
		Enabled         bool `json:"enabled"`
		Force           bool `json:"force"`
		KeepFailHistory bool `json:"keepFailHistory"`
	} `json:"correctDrift"`
	Diff struct {
		ComparePatches []comparePatch `json:"comparePatches"`
	} `json:"diff"`
	Ignore struct {
		Conditions []map[string]string `json:"conditions"`
	} `json:"ignore"`
	DownstreamResources []struct {
		Kind string `json:"kind"`
		Name string `json:"name"`
	} `json:"downstreamResources"`
}

type helmOptions struct {
	Chart                   string            `json:"chart"`
	Repo                    string            `json:"repo"`
	Version                 string            `json:"version"`
	ReleaseName             string            `json:"releaseName"`
	Values                  map[string]any    `json:"values"`
	ValuesFiles             []string          `json:"valuesFiles"`
	ValuesFrom              []valuesFrom      `json:"valuesFrom"`
	TemplateValues          map[string]string `json:"templateValues"`
	DisablePreProcess       bool              `json:"disablePreProcess"`
	SkipSchemaValidation    bool              `json:"skipSchemaValidation"`
	DisableDependencyUpdate bool              `json:"disableDependencyUpdate"`
	DisableDNS              bool              `json:"disableDNS"`
	Atomic                  bool              `json:"atomic"`
	Force                   bool              `json:"force"`
	TakeOwnership           bool              `json:"takeOwnership"`
	WaitForJobs             bool              `json:"waitForJobs"`
	TimeoutSeconds          int               `json:"timeoutSeconds"`
	MaxHistory              int               `json:"maxHistory"`
}

type valuesFrom struct {
	ConfigMapKeyRef keyRef `json:"configMapKeyRef"`
	SecretKeyRef    keyRef `json:"secretKeyRef"`
}

type keyRef struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Key       string `json:"key"`
}

type dependency struct {
	Name           string                `json:"name,omitempty"`
	Selector       *metav1.LabelSelector `json:"selector,omitempty"`
	AcceptedStates []string              `json:"acceptedStates,omitempty"`
}

type comparePatch struct {
	APIVersion   string   `json:"apiVersion"`
	Kind         string   `json:"kind"`
	Namespace    string   `json:"namespace"`
	Name         string   `json:"name"`
	JSONPointers []string `json:"jsonPointers"`
	Operations   []struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value string `json:"value"`
	} `json:"operations"`
}

type rollout struct {
	MaxUnavailable           *intstr.IntOrString `json:"maxUnavailable"`
	MaxUnavailablePartitions *intstr.IntOrString `json:"maxUnavailablePartitions"`
	AutoPartitionSize        *intstr.IntOrString `json:"autoPartitionSize"`
	AutoPartitionThreshold   int                 `json:"autoPartitionThreshold"`
	MaxNew                   int                 `json:"maxNew"`
	Partitions               []struct {
		criteria
		MaxUnavailable *intstr.IntOrString `json:"maxUnavailable"`
	} `json:"partitions"`
}

// merged lays a customization over options, as far as they decide what is
// deployed. Values keep their layers, so that each can be found in its file.
func (o options) merged(custom options) options {
	o.DefaultNamespace = cmp.Or(custom.DefaultNamespace, o.DefaultNamespace)
	o.Namespace = cmp.Or(custom.Namespace, o.Namespace)
	o.ServiceAccount = cmp.Or(custom.ServiceAccount, o.ServiceAccount)
	o.Kustomize.Dir = cmp.Or(custom.Kustomize.Dir, o.Kustomize.Dir)
	o.YAML.Overlays = slices.Concat(o.YAML.Overlays, custom.YAML.Overlays)
	o.Helm.Repo = cmp.Or(custom.Helm.Repo, o.Helm.Repo)
	o.Helm.Chart = cmp.Or(custom.Helm.Chart, o.Helm.Chart)
	o.Helm.Version = cmp.Or(custom.Helm.Version, o.Helm.Version)
	o.Helm.ReleaseName = cmp.Or(custom.Helm.ReleaseName, o.Helm.ReleaseName)
	o.Helm.ValuesFrom = slices.Concat(o.Helm.ValuesFrom, custom.Helm.ValuesFrom)
	o.Helm.DisablePreProcess = o.Helm.DisablePreProcess || custom.Helm.DisablePreProcess
	return o
}
