port: 6379
connection:
  scheme: redis
