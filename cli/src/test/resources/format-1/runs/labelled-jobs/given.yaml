base: machines
machines:
  plain: {count: 2, capacity: [10, 10], zones: [a, b]}
  fast: {capacity: [12, 12], speed: 2, zones: [a], optionalTags: [gpu], provides: [nfs]}
workload: {file: ../inputs/labelled-jobs.csv}
network: {hidden: 3}
train: {iterations: 4, validateEvery: 2, batchJobs: 40, rollouts: 2, validationJobs: 100}
eval: {baselines: diego}
