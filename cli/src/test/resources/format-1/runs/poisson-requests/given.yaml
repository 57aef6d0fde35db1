base: pipelines
pipeline: {measurements: ../inputs/latency.csv, noise: 0.2}
stages:
  detect: {fit: interpolate, maxBatch: 8}
  answer: {instances: 2, maxBatch: 8}
applications:
  photo:
    paths: [detect > faces > answer, detect > text > answer]
    slaMs: 400
    share: 3
    chance: {faces: 0.4}
  chat: {paths: text > answer, slaMs: 250}
workload: {arrivalRate: 35, requests: 150}
network: {hidden: 3}
train: {iterations: 4, validateEvery: 2, window: 80, batchJobs: 160, rollouts: 2, validationRequests: 150}
eval: {episodes: 2, baselines: grandslam}
