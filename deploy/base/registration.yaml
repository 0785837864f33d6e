apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: statute
webhooks:
  # What can be denied. This is the only entry that may be set to Fail.
  - name: judged.webhook.statute
    failurePolicy: Ignore
    rules:
      - operations: [CREATE, UPDATE]
        apiGroups: [gateway.networking.k8s.io]
        apiVersions: ["*"]
        resources:
          - backendtlspolicies
          - gateways
          - grpcroutes
          - httproutes
          - listenersets
          - tcproutes
          - tlsroutes
          - udproutes
      - operations: [CREATE, UPDATE]
        apiGroups: [gateway.envoyproxy.io]
        apiVersions: ["*"]
        resources:
          - backends
          - backendtrafficpolicies
          - clienttrafficpolicies
          - envoyextensionpolicies
          - securitypolicies
      - operations: [CREATE, UPDATE]
        apiGroups: [fleet.cattle.io]
        apiVersions: ["*"]
        resources: [clustergroups, gitrepos, helmops]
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

  # What others refer to, for warnings of harm to them. The cluster needs these to run, so this always fails open.
  - name: referenced.webhook.statute
    failurePolicy: Ignore
    rules:
      - operations: [UPDATE]
        apiGroups: [""]
        apiVersions: ["*"]
        resources: [namespaces, services]
      - operations: [CREATE, UPDATE]
        apiGroups: [gateway.networking.k8s.io]
        apiVersions: ["*"]
        resources: [gatewayclasses, referencegrants]
      - operations: [CREATE, UPDATE]
        apiGroups: [fleet.cattle.io]
        apiVersions: ["*"]
        resources: [bundlenamespacemappings, clusters, gitreporestrictions, policies]
      - operations: [CREATE, UPDATE]
        apiGroups: [gateway.envoyproxy.io]
        apiVersions: ["*"]
        resources: [envoyproxies, httproutefilters]
      - operations: [UPDATE]
        apiGroups: [multicluster.x-k8s.io]
        apiVersions: ["*"]
        resources: [serviceimports]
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

  # A deletion is never denied, so this always fails open.
  - name: deleted.webhook.statute
    failurePolicy: Ignore
    rules:
      - operations: [DELETE]
        apiGroups: [""]
        apiVersions: ["*"]
        resources: [services]
      - operations: [DELETE]
        apiGroups: [gateway.networking.k8s.io]
        apiVersions: ["*"]
        resources: [gatewayclasses, gateways, listenersets, referencegrants]
      - operations: [DELETE]
        apiGroups: [gateway.envoyproxy.io]
        apiVersions: ["*"]
        resources: [backends, envoyproxies, httproutefilters]
      - operations: [DELETE]
        apiGroups: [fleet.cattle.io]
        apiVersions: ["*"]
        resources: [bundlenamespacemappings, clustergroups, clusters]
      - operations: [DELETE]
        apiGroups: [multicluster.x-k8s.io]
        apiVersions: ["*"]
        resources: [serviceimports]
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
        expression: "!has(oldObject.metadata.deletionTimestamp)"
