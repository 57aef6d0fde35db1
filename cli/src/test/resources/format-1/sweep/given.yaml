base: deeprm
workload: {steps: 20}
train: {iterations: 4, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100}
eval: {jobsets: 5, baselines: [fcfs, sjf]}
