apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {app.kubernetes.io/part-of: shop}
  annotations: {example.com/team: checkout}
spec:
  replicas: 3
  minReadySeconds: 5
  progressDeadlineSeconds: 120
  revisionHistoryLimit: 3
  selector:
    matchLabels: {app: web}
    matchExpressions: [{key: tier, operator: NotIn, values: [batch]}]
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 10%}}
  template:
    metadata: {labels: {app: web}, annotations: {example.com/scrape: "true"}}
    spec:
      serviceAccountName: web
      priorityClassName: high
      hostname: web
      dnsPolicy: None
      dnsConfig: {nameservers: [192.0.2.53], options: [{name: ndots, value: "2"}]}
      hostAliases: [{ip: 192.0.2.7, hostnames: [legacy.example.com]}]
      nodeSelector: {kubernetes.io/os: linux}
      tolerations:
      - {key: pool, operator: Equal, value: web, effect: NoExecute, tolerationSeconds: 30}
      - {operator: Exists}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]
          preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 10, preference: {matchExpressions: [{key: ssd, operator: Exists}]}}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 100, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}}
      topologySpreadConstraints:
      - {maxSkew: 1, minDomains: 2, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor}
      securityContext:
        fsGroup: 2000
        fsGroupChangePolicy: OnRootMismatch
        supplementalGroups: [3000]
        seccompProfile: {type: Localhost, localhostProfile: web.json}
      initContainers:
      - {name: proxy, image: example.com/proxy:1, restartPolicy: Always, startupProbe: {grpc: {port: 15021}}}
      containers:
      - name: web
        image: example.com/web:1
        imagePullPolicy: Always
        terminationMessagePolicy: FallbackToLogsOnError
        ports: [{name: http, containerPort: 8080, hostPort: 8080, protocol: TCP}]
        env:
        - {name: MODE, value: live}
        - {name: LIMIT, valueFrom: {resourceFieldRef: {resource: limits.memory}}}
        - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
        - {name: COLOUR, valueFrom: {configMapKeyRef: {name: web, key: colour, optional: true}}}
        envFrom: [{prefix: DB_, secretRef: {name: db}}]
        resources:
          requests: {cpu: 250m, memory: 0.5Gi, example.com/gpu: 1}
          limits: {cpu: 2, memory: 1G, example.com/gpu: 1}
        livenessProbe:
          httpGet: {path: /live, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: live}]}
          failureThreshold: 3
          successThreshold: 1
        readinessProbe: {exec: {command: [ready]}, successThreshold: 2, timeoutSeconds: 2}
        lifecycle: {preStop: {exec: {command: [drain]}}}
        securityContext: {privileged: false, allowPrivilegeEscalation: false, runAsUser: 1000}
        volumeMounts:
        - {name: identity, mountPath: /identity, readOnly: true}
        - {name: tls, mountPath: /tls/key, subPath: key, mountPropagation: None}
      volumes:
      - name: identity
        projected:
          sources:
          - serviceAccountToken: {path: token, expirationSeconds: 3600}
          - configMap: {name: roots}
          - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
      - {name: tls, secret: {secretName: web, defaultMode: 256, items: [{key: tls.key, path: key}]}}
      - {name: uploads, persistentVolumeClaim: {claimName: uploads}}
      - {name: shared, nfs: {server: files.example.com, path: /shared}}
      - {name: scratch, emptyDir: {sizeLimit: 1Gi}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: db}}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: example.com/db:1, volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      restartPolicy: Always
      containers: [{name: agent, image: example.com/agent:1, ports: [{containerPort: 9100, hostPort: 9100}]}]
      volumes: [{name: logs, hostPath: {path: /var/log, type: Directory}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  completions: 2
  parallelism: 2
  activeDeadlineSeconds: 600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: migrate, image: example.com/db:1, imagePullPolicy: IfNotPresent, resources: {requests: {cpu: 1}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "*/15 8-18 * jan-jun mon,fri"
  timeZone: Asia/Tokyo
  concurrencyPolicy: Replace
  startingDeadlineSeconds: 60
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 1
      template:
        spec:
          restartPolicy: OnFailure
          containers: [{name: report, image: example.com/report:1}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 3
  maxReplicas: 3
  metrics:
  - {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 500Mi}}}
  - {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: 10}}}
  - {type: External, external: {metric: {name: backlog}, target: {type: Value, value: 30}}}
  behavior:
    scaleDown: {stabilizationWindowSeconds: 300, selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 60}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: web}}}
