base: deeprm
network: {hidden: 3}
train: {iterations: 4, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100, arrivalRates: [0.3, 0.9]}
eval: {jobsets: 5, baselines: sjf}
