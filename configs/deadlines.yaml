# The steady config, where each job is due two to six of its durations after it arrives.
base: steady
objective: deadlineMisses
workload:
  deadlineFactors: [2, 6]
train:
  loadFactors: [0.95, 1.1]
  validationJobs: 200000
eval:
  baselines: [urgent-fit, edf, tight-fit, tight-fit-reserve, tetris, sjf]
