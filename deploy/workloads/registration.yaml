- op: add
  path: /webhooks/-
  value:
    name: workloads.webhook.statute
    failurePolicy: Ignore
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [persistentvolumeclaims]}
      - {operations: [CREATE, UPDATE], apiGroups: [apps], apiVersions: ["*"], resources: [daemonsets, deployments, statefulsets]}
      - {operations: [CREATE, UPDATE], apiGroups: [autoscaling], apiVersions: ["*"], resources: [horizontalpodautoscalers]}
      - {operations: [CREATE, UPDATE], apiGroups: [batch], apiVersions: ["*"], resources: [cronjobs]}
      - {operations: [CREATE, UPDATE], apiGroups: [networking.k8s.io], apiVersions: ["*"], resources: [ingresses]}
      - {operations: [CREATE, UPDATE], apiGroups: [policy], apiVersions: ["*"], resources: [poddisruptionbudgets]}
      # The base already asks about their updates.
      - {operations: [CREATE], apiGroups: [""], apiVersions: ["*"], resources: [services]}
    admissionReviewVersions: [v1]
    sideEffects: None
    timeoutSeconds: 3
    clientConfig:
      service: {namespace: statute-system, name: statute, path: /validate}
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: [kube-system, kube-node-lease, statute-system]
    matchConditions:
      - name: not-being-deleted
        expression: "!has(object.metadata.deletionTimestamp)"
      - name: more-than-bookkeeping
        expression: >-
          request.operation != 'UPDATE' ||
          object.exists(key, !(key in ['metadata', 'status']) && object[?key] != oldObject[?key]) ||
          oldObject.exists(key, !(key in ['metadata', 'status']) && !(key in object)) ||
          object.metadata.?labels != oldObject.metadata.?labels ||
          object.metadata.?annotations != oldObject.metadata.?annotations
- op: add
  path: /webhooks/2/rules/-
  value: {operations: [DELETE], apiGroups: [""], apiVersions: ["*"], resources: [configmaps, persistentvolumeclaims, serviceaccounts]}
