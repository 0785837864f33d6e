- op: add
  path: /rules/-
  value:
    apiGroups: [""]
    resources: [limitranges, persistentvolumeclaims, persistentvolumes, resourcequotas, serviceaccounts]
    verbs: [list, watch]
- op: add
  path: /rules/-
  value: {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [argoproj.io], resources: [rollouts], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [cert-manager.io], resources: [clusterissuers, issuers], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [external-secrets.io], resources: [clustersecretstores, secretstores], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [networking.k8s.io], resources: [ingressclasses, ingresses], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [list, watch]}
- op: add
  path: /rules/-
  value: {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}
