apiVersion: v1
kind: ConfigMap
metadata:
  name: database
data:
  MAX_CONNECTIONS: "50"
