base: pipelines
stages:
  IMC.latency: [27.8, 44.26]
  IMC.maxBatch: 64
  AP.latency: [13.0, 4.68]
  AP.maxBatch: 64
  NLU.latency: [27.5, 6.93]
  NLU.maxBatch: 128
  QA.latency: [252.5, 7.75]
  QA.maxBatch: 128
  SL.latency: [444.5, 7.58]
  SL.maxBatch: 128
applications:
  image-query.paths: "IMC > NLU > QA"
  image-query.slaMs: 2500
  image-query.share: 20
  pose-sign.paths: "AP > NLU > QA > SL"
  pose-sign.slaMs: 2000
  pose-sign.share: 30
  translation.paths: "QA > SL"
  translation.slaMs: 2000
  translation.share: 35
pipeline:
  measurements: none
  dropping: true
  trueTimeFactor: 1
  noise: 0
workload:
  file: ../inputs/arrivals.csv
  arrivalRate: 60
  requests: auto
  seed: 0
  column: auto
  timeUnit: auto
  dates: auto
grandslam:
  completionEstimates: true
  proportionalSlack: true
  reordering: true
  dynamicBatching: true
  forwarding: true
  referenceBatch: 15
  fixedBatch: 30
  whenLate: largest
ed:
  forwarding: true
network:
  hidden: 3
  initialisation: he
  selection: auto
train:
  seed: 1
  iterations: 4
  window: 80
  batchJobs: 160
  fixedJobsets: 0
  rollouts: 2
  baseline: time
  discount: 0.985
  optimiser: adam
  learningRate: [0.005, 0]
  entropyBonus: [0.05, 0]
  imitationIterations: 0
  perturbation: 0
  validateEvery: 2
  stopAfter: none
  validationRequests: 120
eval:
  part: test
  episodes: auto
  baselines: greedy
