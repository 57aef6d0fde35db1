# DeepRM's cluster, with a cost, features and a baseline of your own. The files are beside this one.
base: deeprm
objective: SquaredWait.java
network:
  features: WaitSoFar.java
eval:
  baselines: [LongestWait.java, sjf, tetris, tight-fit-reserve]
