apiVersion: v1
kind: ServiceAccount
metadata:
  name: statute-monitor
  namespace: statute-system
---
# No Secrets. A kind that is not here is unknown to the monitor, and input/kind-not-read names it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: statute-monitor
rules:
  - apiGroups: [""]
    resources:
      - configmaps
      - limitranges
      - namespaces
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - replicationcontrollers
      - resourcequotas
      - serviceaccounts
      - services
    verbs: [list, watch]
  - apiGroups:
      - apiextensions.k8s.io
      - apiregistration.k8s.io
      - apps
      - autoscaling
      - batch
      - discovery.k8s.io
      - networking.k8s.io
      - node.k8s.io
      - policy
      - scheduling.k8s.io
      - storage.k8s.io
      - gateway.networking.k8s.io
      - gateway.envoyproxy.io
      - multicluster.x-k8s.io
      - cert-manager.io
      - helm.toolkit.fluxcd.io
      - image.toolkit.fluxcd.io
      - kustomize.toolkit.fluxcd.io
      - notification.toolkit.fluxcd.io
      - source.toolkit.fluxcd.io
      - argoproj.io
      - fleet.cattle.io
      - networking.istio.io
      - security.istio.io
      - telemetry.istio.io
    resources: ["*"]
    verbs: [list, watch]
  - apiGroups: [certificates.k8s.io]
    resources: [clustertrustbundles]
    verbs: [list, watch]
  - apiGroups: [external-secrets.io]
    resources: [clustersecretstores, externalsecrets, secretstores]
    verbs: [list, watch]
  - apiGroups: [bitnami.com]
    resources: [sealedsecrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: statute-monitor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: statute-monitor
subjects:
  - kind: ServiceAccount
    name: statute-monitor
    namespace: statute-system
