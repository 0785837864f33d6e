# Objects that no example refers to. Each has "bystander" in its name or namespace.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: bystander}
# Not Envoy Gateway, since all its classes share the health of one controller.
spec: {controllerName: example.com/bystander}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: door, namespace: bystander}
spec:
  gatewayClassName: bystander
  listeners: [{name: http, protocol: HTTP, port: 8099}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: lost, namespace: bystander}
spec:
  parentRefs: [{name: door}]
  rules: [{backendRefs: [{name: nowhere, port: 80}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: crashing, namespace: bystander, uid: "1"}
status:
  phase: Running
  containerStatuses: [{name: main, state: {waiting: {reason: CrashLoopBackOff}}}]
---
apiVersion: fleet.cattle.io/v1alpha1
kind: GitRepo
metadata: {name: aimless, namespace: bystander}
spec:
  repo: https://git.example.com/aimless
  targets: [{clusterName: nowhere}]
---
type: Microsoft.NetworkCloud/bareMetalMachines
name: forgotten
clusterId: /clusters/bystander
cordonStatus: Cordoned
secretRotationStatus:
  - {secretType: BMC Credential, lastRotationTime: "2025-01-01T00:00:00Z", rotationPeriodDays: 60}
