apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: letsencrypt
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef:
      name: letsencrypt-account
    solvers:
      - dns01:
          route53: {}
