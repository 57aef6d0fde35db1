# A wide network on the paper's image: 5.6 million parameters, which is where a GPU pays.
base: deeprm
network:
  type: image
  hidden: [1024, 1024]
train:
  iterations: 300
  batchJobs: 17500
  rollouts: 8
  learningRate: [0.0005, 0]
  entropyBonus: [0.1, 0]
  validateEvery: 50
