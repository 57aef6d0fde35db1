package slotwise.eval.waits;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** How long each job or request waited under one policy, which a mean cost can hide. */
public final class JobWaits {
  /** A wait is far longer than another if it is this many times as long, and longer by a margin. */
  private static final int FAR_LONGER = 3;

  /** Names a job or request for people. */
  @FunctionalInterface
  public interface Names {
    String of(int episode, int job);
  }

  private final float[] waits; // Half the memory of exact times, since every policy keeps them.
  private final double margin;
  private final int[] sizes;
  private final Names names;
  private final QueueTrend queue;
  private final OptionalDouble longJobsStartedLate;

  /** The margin is the least difference in a wait that matters on this workload. */
  public JobWaits(
      List<EpisodeTimes> episodes, double margin, Names names, OptionalDouble longJobsStartedLate) {
    this.margin = margin;
    this.names = names;
    this.longJobsStartedLate = longJobsStartedLate;
    queue = QueueTrend.of(episodes);
    sizes = episodes.stream().mapToInt(EpisodeTimes::size).toArray();
    waits = new float[IntStream.of(sizes).sum()];
    int at = 0;
    for (EpisodeTimes episode : episodes) {
      for (int job = 0; job < episode.size(); job++) {
        waits[at++] =
            (float) (episode.waitEnd().applyAsLong(job) - episode.arrival().applyAsLong(job));
      }
    }
  }

  public QueueTrend queue() {
    return queue;
  }

  /**
   * The share of the jobs of more than the mean duration that started only after their episode's
   * last arrival. It is absent for requests, and where there are only a few such jobs.
   */
  public OptionalDouble longJobsStartedLate() {
    return longJobsStartedLate;
  }

  /** The wait of a job, counted through all episodes. */
  public double of(int job) {
    return waits[job];
  }

  /** Compares job by job with another policy on the same workloads. */
  public Optional<LongerWaits> longerThan(JobWaits other) {
    int longer = 0;
    int shorter = 0;
    int worst = -1;
    for (int job = 0; job < waits.length; job++) {
      shorter += isFarLonger(other.waits[job], waits[job]) ? 1 : 0;
      if (isFarLonger(waits[job], other.waits[job])) {
        longer++;
        if (worst < 0 || waits[job] - other.waits[job] > waits[worst] - other.waits[worst]) {
          worst = job;
        }
      }
    }
    return worst < 0
        ? Optional.empty()
        : Optional.of(
            new LongerWaits(longer, shorter, name(worst), waits[worst], other.waits[worst]));
  }

  private String name(int place) {
    int episode = 0;
    int job = place;
    while (job >= sizes[episode]) {
      job -= sizes[episode++];
    }
    return names.of(episode, job);
  }

  private boolean isFarLonger(float wait, float other) {
    return wait > FAR_LONGER * other && wait - other > margin;
  }
}
