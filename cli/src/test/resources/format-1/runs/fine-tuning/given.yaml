base: deeprm
objective: completionTime
train: {iterations: 4, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100, seed: 2}
eval: {jobsets: 5, baselines: sjf}
