package slotwise.agent.api;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.env.log.JobLog;
import slotwise.env.workload.JobPart;

/**
 * What a job asks for, and whose it is. Begin with {@link #of}, and add what else is known: the
 * more a policy can tell jobs apart, the better it forecasts them. Saved histories store the
 * component names.
 *
 * @param estimate the seconds that its user asked for, or 0 if there is no such limit
 * @param demand of each of the cluster's resources, on all of its nodes together
 * @param nameHash see {@link #named}
 * @param parts what it asks of nodes. With none, it takes one node
 * @param columns further numbers by name, for a policy that was trained with them
 */
public record BatchJob(
    String user,
    int estimate,
    List<Integer> demand,
    int nameHash,
    String account,
    String partition,
    String qos,
    List<JobPart> parts,
    Map<String, Double> columns) {
  public BatchJob {
    Stream.of(user, account, partition, qos).forEach(Objects::requireNonNull);
    demand = List.copyOf(demand);
    parts = List.copyOf(parts);
    columns = Map.copyOf(columns);
    if (estimate < 0 || demand.stream().noneMatch(units -> units > 0)) {
      throw Misuse.of(
          "A job needs an estimate of 0 or more and some demand, not %d and %s.", estimate, demand);
    }
    if (!columns.values().stream().allMatch(Double::isFinite)) {
      throw Misuse.of(
          "A job's columns must be finite, but are %s. Leave out an empty one.", columns);
    }
  }

  public static BatchJob of(String user, int estimate, int... demand) {
    return new BatchJob(
        user, estimate, IntStream.of(demand).boxed().toList(), 0, "", "", "", List.of(), Map.of());
  }

  /** Only a hash is kept, which is the same for names that differ only in their digits. */
  public BatchJob named(String name) {
    int hash = JobLog.hashWithoutDigits(name);
    return new BatchJob(user, estimate, demand, hash, account, partition, qos, parts, columns);
  }

  /** These names only tell jobs apart. It is {@link #onNodes} that says where a job may run. */
  public BatchJob submittedTo(String account, String partition, String qos) {
    return new BatchJob(user, estimate, demand, nameHash, account, partition, qos, parts, columns);
  }

  /** The parts must add up to the demand. Only a heterogeneous job has several. */
  public BatchJob onNodes(JobPart... parts) {
    return new BatchJob(
        user, estimate, demand, nameHash, account, partition, qos, List.of(parts), columns);
  }

  /** Such as its {@code weight}, or its {@code deadline} on the scheduler's clock. */
  public BatchJob withColumns(Map<String, Double> columns) {
    return new BatchJob(user, estimate, demand, nameHash, account, partition, qos, parts, columns);
  }
}
