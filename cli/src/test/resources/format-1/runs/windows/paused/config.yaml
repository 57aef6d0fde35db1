cluster:
  resources: [cpu, memory]
  capacity: [10, 10]
  copies: 1
  slots: 10
  backlog: 60
  horizon: 20
  patience: 20
misreport:
  machine: 0
  speed: none
  capacity: none
objective: slowdown
workload:
  file: none
  arrivalRate: none
  load: 0.9
  steps: 120
  shortShare: 0.8
  shortDuration: [1, 3]
  longDuration: [10, 15]
  dominantDemand: [5, 10]
  otherDemand: [1, 2]
  tenants: 4
  batchTenants: 0
  seed: 0
network:
  type: scorer
  hidden: 3
  initialisation: he
  reservations: always
  masked: true
  selection: auto
train:
  seed: 1
  iterations: 4
  window: 30
  arrivalRates: none
  batchJobs: 40
  fixedJobsets: 0
  rollouts: 2
  baseline: time
  discount: 1
  optimiser: adam
  learningRate: [0.005, 0]
  entropyBonus: [0.5, 0]
  imitate: sjf
  imitationIterations: 0
  perturbation: 0
  validateEvery: 2
  stopAfter: none
  validationJobs: 100
diego:
  containers: 250
  startingWeight: 0.25
  indexWeight: 0
  proxyMemory: 0
  maxStarts: none
  allTasks: false
eval:
  jobsets: 2
  baselines: sjf
