image: ""
replicas: 2
port: 8080
route:
  host: ""
  gateway: public
  listener: https
