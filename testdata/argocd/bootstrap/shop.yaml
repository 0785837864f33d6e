apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: shop
spec:
  sourceRepos:
    - https://git.example.com/shop/*
  destinations:
    - server: https://kubernetes.default.svc
      namespace: shop-*
  clusterResourceWhitelist:
    - group: ""
      kind: Namespace
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: shop
spec:
  goTemplate: true
  generators:
    - git:
        repoURL: https://git.example.com/shop/deploy
        revision: HEAD
        directories:
          - path: apps/*
  template:
    metadata:
      name: "{{ .path.basename }}"
    spec:
      project: shop
      source:
        repoURL: https://git.example.com/shop/deploy
        path: "{{ .path.path }}"
      destination:
        name: in-cluster
        namespace: "shop-{{ .path.basename }}"
      syncPolicy:
        syncOptions:
          - CreateNamespace=true
