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
  steps: 5000
  tenants: 4
  batchTenants: 1
network:
  type: packing
  hidden: [16]
  reservations: whenSlotsFull
  selection: argmax
train:
  algorithm: evolution
  iterations: 700
  window: auto
  loadFactors: [0.9, 1.07]
  batchJobs: 16000
  perturbation: 0.1
  learningRate: [0.06, 0]
  validateEvery: 100
  validationJobs: 300000
eval:
  baselines: [tight-fit, tetris, sjf-best-fit, sjf-fastest, coop, optim, prop, second-price, vcg-match, diego]
