base: hpc-log
cluster:
  resources: auto
  capacity: auto
  guardHours: 36
objective: boundedSlowdown
workload:
  file: none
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
  hidden: [1]
  initialisation: he
  selection: argmax
train:
  seed: 1
  iterations: 4
  window: 200
  batchJobs: 400
  fixedJobsets: 0
  perturbation: 0.3
  optimiser: adam
  learningRate: [0.1, 0]
  validateEvery: 2
  stopAfter: none
  imitate: sjf-guard-24h
  imitationIterations: 0
  rollouts: 4
  baseline: time
  discount: 0.99
  entropyBonus: 0
eval:
  part: test
  baselines: easy
