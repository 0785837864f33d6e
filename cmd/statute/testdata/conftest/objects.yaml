apiVersion: v1
kind: Pod
metadata: {name: stray}
spec:
  hostNetwork: true
  containers:
    - {image: "images.example.com/web:1", name: web}
    - {image: "busybox:latest", name: shell}
---
apiVersion: v1
kind: Pod
metadata: {name: bought, namespace: shop, labels: {vendor: acme}}
spec:
  containers:
    - {image: "busybox:1", name: shell}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
