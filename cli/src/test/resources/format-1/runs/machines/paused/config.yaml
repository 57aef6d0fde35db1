cluster:
  resources: [cpu, memory]
  capacity: none
  copies: 1
  slots: auto
  backlog: 60
  horizon: 64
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
  steps: 20
  shortShare: 0.8
  shortDuration: [1, 3]
  longDuration: [10, 15]
  dominantDemand: [5, 10]
  otherDemand: [1, 2]
  tenants: 4
  batchTenants: 1
  seed: 0
network:
  type: scorer
  hidden: 3
  initialisation: he
  reservations: whenSlotsFull
  masked: true
  selection: argmax
train:
  seed: 1
  iterations: 4
  window: 400
  arrivalRates: none
  batchJobs: 40
  fixedJobsets: 0
  rollouts: 2
  baseline: time
  discount: 0.98
  optimiser: adam
  learningRate: [0.01, 0]
  entropyBonus: [0.05, 0]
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
  baselines: [sjf-best-fit, drf]
machines:
  fast.count: 2
  fast.capacity: [16, 16]
  fast.speed: 2
  fast.zones: [a, b]
  standard.count: 2
  standard.capacity: [12, 12]
  standard.speed: 1
  standard.zones: [a, b]
  compute.count: 1
  compute.capacity: [20, 10]
  compute.speed: 1
  compute.zones: [a]
  memory.count: 1
  memory.capacity: [10, 20]
  memory.speed: 1
  memory.zones: [b]
  old.count: 2
  old.capacity: [10, 10]
  old.speed: 0.5
  old.zones: [a, b]
