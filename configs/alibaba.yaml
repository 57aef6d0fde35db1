# Alibaba's cluster-trace-gpu-v2023 pod list, which you give with --workload.
base: hpc-log
cluster:
  # Two of its commonest nodes, as one pool. On all 6,212 GPUs of the trace no pod would ever wait.
  resources: [gpu, cpu, memory]
  capacity: [16, 192, 768G]
log:
  format: csv
columns:
  id: none
  user: none
  submit: creation_time
  start: scheduled_time
  end: deletion_time
  runTime: none
  estimate: none
  cpu: cpu_milli / 1000
  memory: memory_mib
  gpu: num_gpu * gpu_milli / 1000
