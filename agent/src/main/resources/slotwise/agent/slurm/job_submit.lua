-- Slotwise's rule %s. Put this file beside slurm.conf, and set these lines there:
--   %s
-- If you have JobSubmitPlugins or SchedulerParameters already, add to your own lists.

local PER_DOUBLING = %s
local DOUBLINGS = %s

-- The job with the lowest cost goes first.
local function cost(cpus, minutes)
  return %s
end

-- Slurm has special numbers for a value that was left out or has no limit.
local function given(value)
  if value and value > 0 and value < slurm.NO_VAL then
    return value
  end
end

-- The first partition that the job names, or else the default one.
local function partition_of(names, partitions)
  local wanted = names and names:match("[^,]+")
  for name, partition in pairs(partitions) do
    if name == wanted or (not wanted and partition.flag_default == 1) then
      return partition
    end
  end
  return {}
end

-- A request changes the job, which is empty at submission.
local function set_site_factor(request, job, partitions)
  local partition = partition_of(request.partition or job.partition, partitions)
  local nodes = given(request.min_nodes) or given(job.min_nodes) or 1
  local cpus = math.max(nodes, given(request.min_cpus) or given(job.min_cpus) or 1)
  if request.shared == 0 and given(partition.total_nodes) then -- --exclusive
    cpus = math.max(cpus, nodes * partition.total_cpus / partition.total_nodes)
  end
  local limit = request.time_limit ~= slurm.NO_VAL and request.time_limit or job.time_limit
  if not limit or limit == slurm.NO_VAL then
    limit = given(partition.default_time) or partition.max_time
  end
  local doublings = math.log(cost(cpus, given(limit) or math.huge)) / math.log(2)
  request.site_factor = math.floor(PER_DOUBLING * math.max(0, DOUBLINGS - doublings) + 0.5)
end

function slurm_job_submit(request, partitions, user)
  set_site_factor(request, {}, partitions)
  return slurm.SUCCESS
end

-- A job that grows while it waits must not keep the factor of a small one.
function slurm_job_modify(request, job, partitions, user)
  if request.time_limit ~= slurm.NO_VAL or given(request.min_cpus) or given(request.min_nodes) then
    set_site_factor(request, job, partitions)
  end
  return slurm.SUCCESS
end
