base: deeprm
network: {hidden: 3, selection: sample}
train: {iterations: 4, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100}
eval: {jobsets: 5, baselines: [random, sjf]}
