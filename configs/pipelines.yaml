# GrandSLAm's second workload: three applications that share five inference stages.
# The latencies are lines fitted to the CPU times in Ram Srivatsa Kannan's GrandSLAm simulator.
stages: # A batch of b takes latency[0] + b * latency[1] milliseconds.
  IMC: {latency: [27.8, 44.26], maxBatch: 64}
  AP: {latency: [13.0, 4.68], maxBatch: 64}
  NLU: {latency: [27.5, 6.93], maxBatch: 128}
  QA: {latency: [252.5, 7.75], maxBatch: 128}
  SL: {latency: [444.5, 7.58], maxBatch: 128}
applications:
  image-query: {paths: IMC > NLU > QA, slaMs: 2500, share: 20}
  pose-sign: {paths: AP > NLU > QA > SL, slaMs: 2000, share: 30}
  translation: {paths: QA > SL, slaMs: 2000, share: 35}
# The other pipeline keys have their defaults: `slotwise list keys` shows them.
# A file of your own says `base: pipelines`, and needs only the keys that it changes.
