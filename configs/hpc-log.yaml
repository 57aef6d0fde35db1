# A real cluster's job log, replayed event by event. Without --workload it is a synthetic log.
cluster:
  resources: auto # Some of cpu, memory and gpu.
  capacity: auto # CPUs, MiB and GPUs. Only an SWF header can supply it.
  guardHours: 36
objective: boundedSlowdown
workload:
  file: none
log:
  format: auto
  header: none
  dates: auto
  processors: requested
  estimates: user
  tooLarge: refuse
columns:
  id: auto
  user: auto
  submit: auto
  start: auto
  end: auto
  runTime: auto
  estimate: auto
  cpu: auto
  memory: auto
  gpu: auto
network:
  hidden: [1]
  initialisation: he
  selection: argmax
train:
  seed: 1
  iterations: 400
  window: 2000 # Jobs in an episode.
  batchJobs: 32000
  fixedJobsets: 0
  perturbation: 0.3
  optimiser: adam
  learningRate: [0.1, 0]
  validateEvery: 100
  stopAfter: none
  imitate: sjf-guard-24h
  imitationIterations: 0
  # These count only where perturbation is 0.
  rollouts: 4
  baseline: time
  discount: 0.99
  entropyBonus: 0
eval:
  part: test
  baselines: [easy, sjf-easy, saf-firstfit, sjf-guard, saf-guard, f1-guard]
