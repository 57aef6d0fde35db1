# The steady config, where one job in four counts twenty times as much as the others.
base: steady
objective: weightedSlowdown
workload:
  weights: [1, 20]
  weightShares: [3, 1]
train:
  iterations: 400
  validateEvery: 100
  validationJobs: 200000
eval:
  baselines: [urgent-fit, wsjf, tight-fit, tight-fit-reserve, tetris, sjf]
