apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "shared.name" . }}
  labels: {{- include "shared.labels" . | nindent 4 }}
  annotations: {{- tpl (toYaml .Values.annotations) . | nindent 4 }}
data:
  {{- (.Files.Glob "*.ini").AsConfig | nindent 2 }}
  hosts: {{ toJson .Values.hosts | quote }}
  imported: {{ .Values.imported.scheme }}
  cluster: {{ .Capabilities.KubeVersion.Version }} {{ .Capabilities.APIVersions.Has "example.test/v1" }} {{ lookup "v1" "Secret" "a" "b" | len }}
{{- range $i := until (int .Values.replicas) }}
--- # A shard.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "shared.name" $ }}-{{ $i }}
{{- end }}
