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
objective: SquaredWait.java
waitLimit: none
waitPenalty: auto
workload:
  file: none
  arrivalRate: 0.7
  load: none
  steps: 50
  burstiness: 1
  burstShare: 0.1
  burstTicks: 50
  dailySwing: 0
  dayTicks: 1440
  shortShare: 0.8
  shortDuration: [1, 3]
  longDuration: [10, 15]
  durationTail: none
  dominantDemand: [5, 10]
  otherDemand: [1, 2]
  tenants: 4
  batchTenants: 0
  weights: none
  weightShares: equal
  deadlineFactors: none
  seed: 0
network:
  type: scorer
  hidden: 4
  initialisation: he
  reservations: whenSlotsFull
  masked: true
  selection: auto
  features: WaitSoFar.java
train:
  seed: 1
  iterations: 4
  window: 200
  arrivalRates: none
  loadFactors: 1
  batchJobs: 60
  fixedJobsets: 0
  rollouts: 6
  baseline: time
  discount: 1
  optimiser: adam
  learningRate: [0.005, 0]
  entropyBonus: 0
  imitate: sjf
  imitationIterations: 0
  perturbation: 0.05
  validateEvery: 2
  stopAfter: none
  validationJobs: 100
  algorithm: reinforce
diego:
  containers: 250
  startingWeight: 0.25
  indexWeight: 0
  proxyMemory: 0
  maxStarts: none
  allTasks: false
eval:
  jobsets: 2
  baselines: LongestWait.java
