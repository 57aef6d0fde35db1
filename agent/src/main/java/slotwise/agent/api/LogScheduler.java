package slotwise.agent.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.api.JobJournal.Event;
import slotwise.agent.api.JobJournal.Kind;
import slotwise.agent.file.Pretrained;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.node.Allocation;
import slotwise.env.node.NodeLayout;

/**
 * Runs a saved policy for job logs inside another simulator or a batch system. Report what happens,
 * and after the events of each second ask what to start:
 *
 * <pre>{@code
 * scheduler.finished(now, job);
 * scheduler.submitted(now, other, BatchJob.of("ann", 3600, 16));
 * for (var next = scheduler.decide(now); next.isPresent(); next = scheduler.decide(now)) {
 *   scheduler.started(now, next.get().job());
 * }
 * }</pre>
 *
 * <p>Times are seconds. An instance is for one thread. A call that cannot be true gets an {@link
 * IllegalArgumentException}, and changes nothing.
 */
public final class LogScheduler {
  /** A job makes three events, so this is over half a million jobs. */
  public static final int DEFAULT_MEMORY = 2_000_000;

  private static final int MOST_MEMORY = 20_000_000;

  private final HpcCluster cluster;
  private final Supplier<Policy<ClusterState>> policies;
  private final HistoryFile historyFile;

  private JobJournal journal = new JobJournal();
  private ReportedCluster reported;
  private Draws draws;
  private int memory = DEFAULT_MEMORY;
  private long latest;

  /**
   * Starts with an empty cluster.
   *
   * @param seed for the choices of a policy that samples
   * @throws InputException if the policy is not for job logs, or the cluster lacks a resource
   */
  public LogScheduler(SavedPolicy policy, HpcCluster cluster, long seed) {
    Misuse.checkKind(policy, LogScheduler.class);
    if (cluster.capacity().isEmpty()
        || cluster.capacity().size() != cluster.resources().size()
        || Collections.min(cluster.capacity()) < 1) {
      throw new InputException("The cluster needs a positive capacity of each of its resources.");
    }
    this.cluster = cluster;
    policies = policy.policies();
    historyFile =
        new HistoryFile(
            cluster.capacity(),
            cluster.nodes().map(NodeLayout::nodes).orElse(List.of()).stream()
                .map(node -> List.of(node.capacity(), node.partitions()))
                .toList());
    reported = new ReportedCluster(cluster, policies.get());
    draws = new Draws(seed);
  }

  /** The policy is a file's path, or the name of a pretrained one such as {@code hpc-log}. */
  public static LogScheduler load(String policy, HpcCluster cluster, long seed) {
    return new LogScheduler(Pretrained.orFile(policy), cluster, seed);
  }

  /** A job has joined the queue. No other that waits or runs may have its id. */
  public void submitted(long now, long job, BatchJob request) {
    report(new Event(Kind.SUBMIT, now, job, request, null));
  }

  /** A waiting job has started. On nodes, it has those that {@link #decide} gave or would give. */
  public void started(long now, long job) {
    report(new Event(Kind.START, now, job, null, null));
  }

  /** A waiting job has started on these nodes. */
  public void started(long now, long job, Allocation nodes) {
    report(new Event(Kind.START, now, job, null, nodes));
  }

  /** A running job has ended, for whatever reason. */
  public void finished(long now, long job) {
    report(new Event(Kind.FINISH, now, job, null, null));
  }

  /** A job has been withdrawn. For one that runs, this is the same as {@link #finished}. */
  public void cancelled(long now, long job) {
    report(new Event(Kind.CANCEL, now, job, null, null));
  }

  /** The job to start now, if any. It still waits until it is reported as {@link #started}. */
  public Optional<JobStart> decide(long now) {
    Misuse.checkTime(now, latest);
    latest = now;
    if (!reported.mayStartAny()) {
      return Optional.empty();
    }
    forgetIfFull();
    reported.advanceTo(now);
    journal.addQuestion(now);
    return reported.ask(draws);
  }

  /**
   * Limits its memory to so many events. Beyond that it forgets the older half, but for the jobs
   * that have not left, and may then decide otherwise than a replay of the whole log does.
   */
  public void rememberAtMost(int events) {
    if (events < 2 || events > MOST_MEMORY) {
      throw Misuse.of("A memory must be from 2 to %,d events, and not %,d.", MOST_MEMORY, events);
    }
    memory = events;
  }

  /** Writes all that it remembers, whole or not at all. */
  public void save(Path file) {
    historyFile.write(file, draws.place(), journal.saved());
  }

  /**
   * Takes up a saved history in place of its own. Another policy may have saved it.
   *
   * @throws InputException if the file is damaged, or was saved for another cluster
   */
  public void restore(Path file) {
    draws = historyFile.read(file, JobJournal.Saved.class, saved -> replay(new JobJournal(saved)));
    latest = reported.now();
  }

  private void report(Event event) {
    Misuse.checkTime(event.time(), latest);
    journal.add(reported.apply(event));
    latest = event.time();
    forgetIfFull();
  }

  private void forgetIfFull() {
    if (journal.holdsMoreThan(memory)) {
      replay(journal.withLatest(memory / 2));
    }
  }

  private void replay(JobJournal calls) {
    var again = new ReportedCluster(cluster, policies.get());
    var unused = new SplittableRandom(0); // What it chose is in the events.
    for (int index = 0; index < calls.size(); index++) {
      again.apply(calls.get(index));
      if (calls.wasAskedAfter(index)) {
        again.ask(unused);
      }
    }
    journal = calls;
    reported = again;
  }
}
