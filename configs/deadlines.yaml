# The steady config, where each job is due two to six of its durations after it arrives.
base: steady
objective: deadlineMisses
workload:
  deadlineFactors: [2, 6]
eval:
  baselines: [urgent-fit, edf, tight-fit, tight-fit-reserve, tetris, sjf]
