apiVersion: v1
kind: Service
metadata:
  name: {{ include "shared.name" . }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "shared.labels" . | nindent 4 }}
  annotations:
    image: {{ .Values.global.registry }}/redis
    port: "{{ .Values.port }}"
