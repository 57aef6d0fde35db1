# GrandSLAm's second workload: three applications that share five inference stages.
# The latencies are lines fitted to the CPU times in Ram Srivatsa Kannan's GrandSLAm simulator.
stages: # A batch of b takes latency[0] + b * latency[1] milliseconds.
  IMC: {latency: [27.8, 44.26], maxBatch: 64}
  AP: {latency: [13.0, 4.68], maxBatch: 64}
  NLU: {latency: [27.5, 6.93], maxBatch: 128}
  QA: {latency: [252.5, 7.75], maxBatch: 128}
  SL: {latency: [444.5, 7.58], maxBatch: 128}
applications:
  image-query: {paths: IMC > NLU > QA, slaMs: 2500, share: 20}
  pose-sign: {paths: AP > NLU > QA > SL, slaMs: 2000, share: 30}
  translation: {paths: QA > SL, slaMs: 2000, share: 35}
pipeline:
  measurements: none
  dropping: true
  trueTimeFactor: 1
  noise: 0
workload:
  file: none
  arrivalRate: 50 # Requests a second.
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
  hidden: [32, 32]
  initialisation: he
  selection: auto
train:
  seed: 1
  iterations: 1200
  window: auto # Requests in an episode.
  batchJobs: 4000
  fixedJobsets: 0
  rollouts: 4
  baseline: time
  discount: 0.985
  optimiser: adam
  learningRate: [0.005, 0]
  entropyBonus: [0.05, 0]
  imitationIterations: 0
  perturbation: 0
  validateEvery: 100
  stopAfter: none
  validationRequests: 24000
eval:
  part: test
  episodes: auto
  baselines: [grandslam, fifo, fifo-shared, ed-30, ed-50, ed-dyn, edf-30, edf-50, edf-dyn, greedy, greedy-drop, clipper, deferred]
