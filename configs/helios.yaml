# A cluster_log.csv of SenseTime's Helios traces, which you give with --workload.
# Give the cluster's GPUs with --set cluster.capacity=N.
base: hpc-log
cluster:
  resources: [gpu]
log:
  format: csv
columns:
  id: job_id
  user: user
  submit: submit_time
  start: start_time
  end: end_time
  runTime: duration
  estimate: none
  cpu: cpu_num
  memory: none
  gpu: gpu_num
