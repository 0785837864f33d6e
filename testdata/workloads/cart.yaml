apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: cart
  namespace: shop
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /cart
            pathType: Prefix
            backend:
              service:
                name: cart
                port:
                  name: http
---
apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: shop
spec:
  selector:
    app: cart
  ports:
    - name: http
      port: 80
      targetPort: web
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
  namespace: shop
spec:
  selector:
    matchLabels:
      app: cart
  template:
    metadata:
      labels:
        app: cart
    spec:
      containers:
        - name: main
          image: registry.example.com/cart:1.4.0
          ports:
            - name: web
              containerPort: 8080
          envFrom:
            - configMapRef:
                name: cart-setings
          env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: cart-db-app
                  key: uri
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cart-settings
  namespace: shop
data:
  CURRENCY: EUR
---
# Its operator makes the Secret cart-db-app.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: cart-db
  namespace: shop
spec:
  instances: 1
  storage:
    size: 1Gi
