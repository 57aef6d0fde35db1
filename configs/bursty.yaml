# Heavy-tailed jobs that arrive in bursts, on one pool of three resources.
base: steady
cluster:
  resources: [cpu, memory, gpu]
  capacity: [10, 10, 10]
workload:
  load: 0.5
  longDuration: [10, 200]
  durationTail: 1.5
  burstiness: 3
train:
  iterations: 1200
