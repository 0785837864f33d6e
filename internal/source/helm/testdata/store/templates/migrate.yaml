apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-{{ .Chart.AppVersion }}
  annotations:
    helm.sh/hook: pre-install, pre-upgrade
