apiVersion: v1
kind: ConfigMap
metadata: {name: web}
immutable: true
data: {colour: green}
binaryData: {icon.png: aWNvbg==}
---
apiVersion: v1
kind: Secret
metadata: {name: web}
type: kubernetes.io/tls
immutable: true
data: {tls.crt: Y2VydA==}
stringData: {tls.key: not a key}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: uploads}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared
  selector: {matchLabels: {use: uploads}}
  resources: {requests: {storage: 20Gi}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: shared}
provisioner: files.example.com
parameters: {tier: cold}
reclaimPolicy: Retain
volumeBindingMode: Immediate
allowVolumeExpansion: true
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: "shop:reader"}
rules: [{apiGroups: [apps], resources: [deployments], resourceNames: [web], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "shop:reader"}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: Support}, {kind: ServiceAccount, name: web}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: scraper}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}, {apiGroups: [""], resources: [nodes], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: scraper}
roleRef: {kind: ClusterRole, name: scraper}
subjects: [{kind: ServiceAccount, name: agent, namespace: default}]
