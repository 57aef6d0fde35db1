base: machines
workload: {steps: 20}
network: {hidden: 3}
train: {iterations: 4, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100}
eval: {jobsets: 2, baselines: [sjf-best-fit, drf]}
