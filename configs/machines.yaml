# Eight machines that differ in size and speed, at 90% load, with DeepRM's job sizes.
base: deeprm
cluster:
  slots: auto
machines:
  fast: {count: 2, capacity: [16, 16], speed: 2, zones: [a, b]}
  standard: {count: 2, capacity: [12, 12], speed: 1, zones: [a, b]}
  compute: {count: 1, capacity: [20, 10], speed: 1, zones: [a]}
  memory: {count: 1, capacity: [10, 20], speed: 1, zones: [b]}
  old: {count: 2, capacity: [10, 10], speed: 0.5, zones: [a, b]}
workload:
  load: 0.9
  steps: 1000
  tenants: 4
  batchTenants: 1
network:
  type: scorer
  hidden: [32, 32]
  reservations: whenSlotsFull
  selection: argmax
train:
  iterations: 1600
  window: 400 # Long enough for the slots to fill, which is what poor packing costs.
  batchJobs: 1000
  rollouts: 4
  discount: 0.98
  learningRate: [0.01, 0]
  entropyBonus: [0.05, 0]
  validateEvery: 100
  validationJobs: 60000
eval:
  baselines: [tight-fit, tetris, sjf-best-fit, sjf-fastest, coop, optim, prop, second-price, vcg-match, diego]
