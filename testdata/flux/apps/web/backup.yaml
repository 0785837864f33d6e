apiVersion: v1
kind: ConfigMap
metadata:
  name: backup
data:
  run.sh: day=$(date +%F); tar czf /out/${REGION}-${day}.tgz /data
