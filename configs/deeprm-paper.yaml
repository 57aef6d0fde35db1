# The recipe of the DeepRM paper (Mao et al., HotNets 2016), as its code has it.
base: deeprm
network:
  type: image
  hidden: [20]
  initialisation: paper
  masked: false
  selection: sample
train:
  iterations: 1000
  fixedJobsets: 100
  rollouts: 20
  baseline: action
  discount: 1
  optimiser: rmsprop
  learningRate: 0.001
  entropyBonus: 0
  validateEvery: 50
