package slotwise.experiment.study;

import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.experiment.jobs.LengthClasses;

/** How one policy treats the jobs of each length, on one test. */
final class LengthProfile {
  private final LengthClasses lengths;
  private final long[] jobs;
  private final double[] slowdownSums;
  private final AtomicLongArray heldJobs;
  private final AtomicLongArray heldTicks;

  LengthProfile(
      Evaluator<ClusterState, Jobset, Schedule, ?> evaluator,
      Contender<ClusterState> contender,
      List<Jobset> test,
      LengthClasses lengths) {
    this.lengths = lengths;
    int classes = lengths.names().size();
    jobs = new long[classes];
    slowdownSums = new double[classes];
    heldJobs = new AtomicLongArray(classes);
    heldTicks = new AtomicLongArray(classes);
    for (Schedule schedule :
        evaluator.schedule(() -> new Watched(contender.policies().get()), test)) {
      for (int job = 0; job < schedule.jobs().size(); job++) {
        int length = lengths.classOf(schedule.jobs().duration(job));
        jobs[length]++;
        slowdownSums[length] += schedule.cost(job, Objective.SLOWDOWN);
      }
    }
  }

  double meanSlowdown(int length) {
    return slowdownSums[length] / (double) jobs[length];
  }

  /** The percentage of this length's jobs that were held back at least once. */
  double percentHeld(int length) {
    return 100.0 * (double) heldJobs.get(length) / (double) jobs[length];
  }

  /** This length's percentage of all the ticks that jobs were held back for. NaN if none was. */
  double percentOfHolding(int length) {
    long all = IntStream.range(0, jobs.length).mapToLong(heldTicks::get).sum();
    return 100.0 * (double) heldTicks.get(length) / (double) all;
  }

  /** A job is held back when time moves on although it is in a slot and could start. */
  private final class Watched implements Policy<ClusterState> {
    private final Policy<ClusterState> policy;
    private final BitSet held = new BitSet();

    Watched(Policy<ClusterState> policy) {
      this.policy = policy;
    }

    @Override
    public void beginEpisode() {
      held.clear();
      policy.beginEpisode();
    }

    @Override
    public int choose(ClusterState state, RandomGenerator random) {
      int action = policy.choose(state, random);
      // The paper's network also moves on by naming an empty slot, or a job without room.
      if (state.mayMoveOn() && !state.places(action)) {
        for (int index = 0; index < state.filledSlots(); index++) {
          int slot = state.filledSlot(index);
          if (state.fitsSomewhere(slot)) {
            hold(state.rank(slot), lengths.classOf(state.duration(slot)));
          }
        }
      }
      return action;
    }

    private void hold(int job, int length) {
      heldTicks.incrementAndGet(length);
      if (!held.get(job)) {
        held.set(job);
        heldJobs.incrementAndGet(length);
      }
    }
  }
}
