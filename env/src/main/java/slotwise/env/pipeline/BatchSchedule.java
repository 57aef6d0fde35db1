package slotwise.env.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import slotwise.env.observe.Observations;

/** What happened in one episode: each batch, in order of starting, and each request's end. */
public final class BatchSchedule {
  /** One batch on one instance. Its requests are the members from {@code from} up to {@code to}. */
  public record Batch(int stage, int instance, long start, long finish, int from, int to) {}

  private static final int SERVED = -1;
  private static final long UNFINISHED = -1;

  private final PipelineSpec spec;
  private final Requests requests;
  private final long[] ends;
  private final int[] droppedAt;
  private final List<Batch> batches = new ArrayList<>();
  private int[] members = new int[0];
  private int memberCount;

  BatchSchedule(PipelineSpec spec, Requests requests) {
    this.spec = spec;
    this.requests = requests;
    ends = new long[requests.size()];
    droppedAt = new int[requests.size()];
    Arrays.fill(ends, UNFINISHED);
    Arrays.fill(droppedAt, SERVED);
  }

  void add(Instance instance) {
    int to = memberCount + instance.size;
    if (to > members.length) {
      members = Arrays.copyOf(members, Observations.grown(to));
    }
    System.arraycopy(instance.requests, 0, members, memberCount, instance.size);
    batches.add(
        new Batch(
            instance.stage, instance.number, instance.start, instance.finish, memberCount, to));
    memberCount = to;
  }

  void end(int request, long now) {
    if (hasEnded(request)) {
      throw new IllegalStateException("Request " + request + " ended twice");
    }
    ends[request] = now;
  }

  void drop(int request, int stage, long now) {
    end(request, now);
    droppedAt[request] = stage;
  }

  public PipelineSpec spec() {
    return spec;
  }

  public Requests requests() {
    return requests;
  }

  public List<Batch> batches() {
    return Collections.unmodifiableList(batches);
  }

  /** The request at a place that a {@link Batch} names. */
  public int member(int place) {
    return members[place];
  }

  public boolean hasEnded(int request) {
    return ends[request] != UNFINISHED;
  }

  /** When the request finished or was dropped. */
  public long end(int request) {
    return ends[request];
  }

  public boolean wasDropped(int request) {
    return droppedAt[request] != SERVED;
  }

  /** The stage that dropped a request. */
  public int droppedAt(int request) {
    return droppedAt[request];
  }

  public long deadline(int request) {
    return requests.arrival(request)
        + spec.applications().get(requests.application(request)).slaMicros();
  }

  /** Whether it was dropped or is not done by its deadline. On the deadline is in time. */
  public boolean missed(int request) {
    return !hasEnded(request) || wasDropped(request) || ends[request] > deadline(request);
  }
}
