# GKE admits a Pod of this priority class only in a namespace that has a quota for it.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: statute
  namespace: statute-system
spec:
  hard:
    pods: "100"
  scopeSelector:
    matchExpressions:
      - scopeName: PriorityClass
        operator: In
        values: [system-cluster-critical]
