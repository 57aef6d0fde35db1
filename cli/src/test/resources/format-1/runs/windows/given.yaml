base: deeprm
workload: {steps: 120, load: 0.9}
network: {hidden: 3, reservations: always}
train: {iterations: 4, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100, window: 30}
eval: {jobsets: 2, baselines: sjf}
