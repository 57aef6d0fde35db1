cluster:
  resources: [cpu, memory]
  capacity: [3, 3]
  copies: 1
  slots: 2
  backlog: 4
  horizon: 4
  patience: 20
misreport:
  machine: 0
  speed: none
  capacity: none
objective: slowdown
workload:
  file: none
  arrivalRate: 0.7
  load: none
  steps: 20
  shortShare: 0.8
  shortDuration: [1, 1]
  longDuration: [2, 3]
  dominantDemand: [2, 3]
  otherDemand: [1, 1]
  tenants: 4
  batchTenants: 0
  seed: 0
network:
  type: image
  hidden: 2
  initialisation: paper
  reservations: whenSlotsFull
  masked: false
  selection: sample
train:
  seed: 1
  iterations: 4
  window: 200
  arrivalRates: none
  batchJobs: 1100
  fixedJobsets: 3
  rollouts: 3
  baseline: action
  discount: 1
  optimiser: rmsprop
  learningRate: 0.001
  entropyBonus: 0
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
  jobsets: 5
  baselines: sjf
