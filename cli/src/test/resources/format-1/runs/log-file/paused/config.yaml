base: hpc-log
cluster:
  resources: auto
  capacity: [16, 32G]
  guardHours: 2
objective: boundedSlowdown
workload:
  file: ../inputs/log.csv
log:
  format: auto
  header: none
  dates: auto
  processors: requested
  estimates: user
  tooLarge: refuse
columns:
  id: auto
  user: auto
  submit: auto
  start: auto
  end: auto
  runTime: auto
  estimate: auto
  cpu: auto
  memory: auto
  gpu: auto
network:
  hidden: 3
  initialisation: he
  selection: argmax
train:
  seed: 1
  iterations: 4
  window: 40
  batchJobs: 80
  fixedJobsets: 0
  perturbation: 0
  optimiser: adam
  learningRate: 0.01
  validateEvery: 2
  stopAfter: none
  imitate: sjf-guard-24h
  imitationIterations: 0
  rollouts: 2
  baseline: time
  discount: 0.99
  entropyBonus: 0
eval:
  part: test
  baselines: easy
