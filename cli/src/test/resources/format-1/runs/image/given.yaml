base: deeprm-paper
cluster: {capacity: [3, 3], slots: 2, backlog: 4, horizon: 4}
workload: {steps: 20, shortDuration: [1, 1], longDuration: [2, 3], dominantDemand: [2, 3], otherDemand: [1, 1]}
network: {hidden: 2}
train: {iterations: 4, validateEvery: 2, fixedJobsets: 3, rollouts: 3, validationJobs: 100}
eval: {jobsets: 5, baselines: sjf}
