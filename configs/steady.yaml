# The DeepRM paper's cluster at 65% load, with work that does not stop.
base: deeprm
workload:
  load: 0.65
  steps: 20000
network:
  type: packing
  hidden: [16]
  reservations: whenSlotsFull
  selection: argmax
train:
  algorithm: evolution
  iterations: 2000
  window: auto
  loadFactors: [0.77, 1.17]
  batchJobs: 20000
  perturbation: 0.2
  learningRate: [0.1, 0]
  validateEvery: 200
  validationJobs: 400000
eval:
  jobsets: 50
  baselines: [tetris, tight-fit, tight-fit-reserve, hold, sjf, packer, nash, nash-weighted, vcg, auction, drf]
