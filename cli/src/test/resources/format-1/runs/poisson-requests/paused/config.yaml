base: pipelines
stages:
  IMC.maxBatch: 64
  AP.maxBatch: 64
  NLU.maxBatch: 128
  QA.maxBatch: 128
  SL.maxBatch: 128
pipeline:
  measurements: ../inputs/latency.csv
  dropping: true
  trueTimeFactor: 1
  noise: 0.2
workload:
  file: none
  arrivalRate: 35
  requests: 150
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
  validationRequests: 150
eval:
  part: test
  episodes: 2
  baselines: grandslam
stages:
  detect.fit: interpolate
  detect.maxBatch: 8
  answer.instances: 2
  answer.maxBatch: 8
applications:
  photo.paths: ["detect > faces > answer", "detect > text > answer"]
  photo.slaMs: 400
  photo.share: 3
  photo.chance.faces: 0.4
  chat.paths: "text > answer"
  chat.slaMs: 250
