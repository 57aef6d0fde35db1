base: deeprm
network: {hidden: 3, reservations: never}
train: {iterations: 2, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100, imitationIterations: 2}
eval: {jobsets: 5, baselines: sjf}
