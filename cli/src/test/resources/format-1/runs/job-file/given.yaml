base: deeprm
workload: {file: ../inputs/jobs.csv}
network: {hidden: 3}
train: {iterations: 4, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100}
eval: {baselines: sjf}
