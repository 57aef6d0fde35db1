# The DeepRM paper's cluster with Slotwise's best recipe.
# It sets nothing, because it is the defaults of the cluster keys: `slotwise list keys` shows them.
# A file of your own starts from these, and needs only the keys that it changes. For example:
#
# cluster:
#   capacity: [20, 20]
# workload:
#   load: 0.9
# train:
#   iterations: 500
