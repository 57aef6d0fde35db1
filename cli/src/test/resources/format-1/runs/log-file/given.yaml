base: hpc-log
cluster: {capacity: [16, 32G], guardHours: 2}
workload: {file: ../inputs/log.csv}
network: {hidden: 3}
train: {iterations: 4, validateEvery: 2, window: 40, batchJobs: 80, perturbation: 0, rollouts: 2, learningRate: 0.01}
eval: {baselines: easy}
