base: pipelines
workload: {file: ../inputs/arrivals.csv, arrivalRate: 60}
network: {hidden: 3}
train: {iterations: 4, validateEvery: 2, window: 80, batchJobs: 160, rollouts: 2, validationRequests: 120}
eval: {baselines: greedy}
