# The steady config, where one job in four counts twenty times as much as the others.
base: steady
objective: weightedSlowdown
workload:
  weights: [1, 20]
  weightShares: [3, 1]
eval:
  baselines: [urgent-fit, wsjf, tight-fit, tight-fit-reserve, tetris, sjf]
