# A real cluster's job log, replayed event by event, or a synthetic log if you give no --workload.
# It sets nothing, because it is the defaults of the log keys: `slotwise list keys` shows them.
# A file of your own names it as its base, and needs only the keys that it changes. For example:
#
# base: hpc-log
# workload:
#   file: sacct.txt
# cluster:
#   resources: [cpu, memory]
#   capacity: [1024, 4T]
