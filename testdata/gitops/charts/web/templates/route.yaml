apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: {{ .Release.Name }}
spec:
  parentRefs:
    - name: {{ .Values.route.gateway }}
      namespace: edge
      sectionName: {{ .Values.route.listener }}
  hostnames:
    - {{ required "route.host is required" .Values.route.host }}
  rules:
    - backendRefs:
        - name: {{ .Release.Name }}
          port: 80
