package slotwise.agent.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import slotwise.env.node.Allocation;
import slotwise.env.observe.Observations;

/**
 * The calls that a {@link LogScheduler} has had. A policy's memory follows from these alone, so
 * making them again restores any policy exactly.
 */
final class JobJournal {
  /** Saved histories store the ordinals. */
  enum Kind {
    SUBMIT,
    START,
    FINISH,
    CANCEL,
    /** Only time has passed. */
    NOTHING
  }

  /** One call. A submission has its job, and a start on nodes has those. */
  record Event(Kind kind, long time, long id, @Nullable BatchJob job, @Nullable Allocation nodes) {}

  /** As it is saved. */
  @SuppressWarnings("ArrayRecordComponent") // Only written and read.
  record Saved(long[] events, List<BatchJob> jobs, List<Allocation> nodes, int carriedOver) {}

  private static final Kind[] KINDS = Kind.values();

  /** An event is its kind, time and id, and the place of its job or nodes in their list. */
  private static final int WIDTH = 4;

  /** Added to the kind of an event after which the policy was asked. */
  private static final int ASKED = 8;

  private long[] events = new long[0];
  private int size;
  private final List<BatchJob> jobs = new ArrayList<>();
  private final Map<BatchJob, Integer> placeOfJob = new HashMap<>();
  private final List<Allocation> nodes = new ArrayList<>();

  /** The events that were older than those to keep, but of jobs that had not left. */
  private int carriedOver;

  JobJournal() {}

  JobJournal(Saved saved) {
    events = saved.events;
    size = events.length / WIDTH;
    saved.jobs.forEach(job -> placeOfJob.put(job, placeOfJob.size()));
    jobs.addAll(saved.jobs);
    nodes.addAll(saved.nodes);
    carriedOver = saved.carriedOver;
  }

  Saved saved() {
    return new Saved(Arrays.copyOf(events, size * WIDTH), jobs, nodes, carriedOver);
  }

  int size() {
    return size;
  }

  boolean holdsMoreThan(int count) {
    return size - carriedOver > count;
  }

  @SuppressWarnings("EnumOrdinal")
  void add(Event event) {
    int place = -1;
    if (event.job != null) {
      place = placeOfJob.computeIfAbsent(event.job, unused -> jobs.size());
      if (place == jobs.size()) {
        jobs.add(event.job);
      }
    } else if (event.nodes != null) {
      place = nodes.size();
      nodes.add(event.nodes);
    }
    int at = size++ * WIDTH;
    if (at == events.length) {
      events = Arrays.copyOf(events, Observations.grown(size) * WIDTH);
    }
    events[at] = event.kind.ordinal();
    events[at + 1] = event.time;
    events[at + 2] = event.id;
    events[at + 3] = place;
  }

  /** Notes that the policy is asked, after at least one event. */
  void addQuestion(long time) {
    if (wasAskedAfter(size - 1) || events[(size - 1) * WIDTH + 1] != time) {
      add(new Event(Kind.NOTHING, time, 0, null, null));
    }
    events[(size - 1) * WIDTH] += ASKED;
  }

  Event get(int index) {
    int at = index * WIDTH;
    Kind kind = KINDS[(int) (events[at] % ASKED)];
    int place = (int) events[at + 3];
    return new Event(
        kind,
        events[at + 1],
        events[at + 2],
        kind == Kind.SUBMIT ? jobs.get(place) : null,
        kind == Kind.START && place >= 0 ? nodes.get(place) : null);
  }

  boolean wasAskedAfter(int index) {
    return events[index * WIDTH] >= ASKED;
  }

  /** Without the questions, and without the jobs that had left before the last so many events. */
  JobJournal withLatest(int count) {
    int older = Math.max(0, size - count);
    var forgotten = new BitSet();
    Set<Long> left = new HashSet<>();
    for (int index = older - 1; index >= 0; index--) {
      Event event = get(index);
      forgotten.set(
          index,
          switch (event.kind) {
            case FINISH, CANCEL -> left.add(event.id);
            case START -> left.contains(event.id);
            case SUBMIT -> left.remove(event.id);
            case NOTHING -> true;
          });
    }
    var latest = new JobJournal();
    for (int at = forgotten.nextClearBit(0); at < size; at = forgotten.nextClearBit(at + 1)) {
      latest.add(get(at));
    }
    latest.carriedOver = older - forgotten.cardinality();
    return latest;
  }
}
