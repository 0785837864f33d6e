apiVersion: apps/v1
kind: Deployment
metadata:
  name: statute-monitor
  namespace: statute-system
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: statute-monitor
  template:
    metadata:
      labels:
        app.kubernetes.io/name: statute-monitor
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      serviceAccountName: statute-monitor
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: statute
          image: statute
          args: [eval, --cluster, --watch, "--metrics-addr=:8080"]
          env:
            # Keep this about a fifth below the memory limit.
            - name: GOMEMLIMIT
              value: 820MiB
          ports:
            - name: metrics
              containerPort: 8080
          livenessProbe:
            httpGet:
              path: /healthz
              port: metrics
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests:
              cpu: 100m
              memory: 1Gi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: statute-monitor
  namespace: statute-system
  labels:
    app.kubernetes.io/name: statute-monitor
spec:
  selector:
    app.kubernetes.io/name: statute-monitor
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
