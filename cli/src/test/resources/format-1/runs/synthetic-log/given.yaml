base: hpc-log
train: {iterations: 4, validateEvery: 2, window: 200, batchJobs: 400}
eval: {baselines: easy}
