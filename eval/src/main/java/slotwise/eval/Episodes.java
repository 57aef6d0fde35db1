package slotwise.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.Simulator;

/** Plays whole episodes, one decision at a time. */
public final class Episodes {
  private Episodes() {}

  /** The draws of a policy under test, which depend only on the episode's place in the list. */
  public static RandomGenerator testRandom(int episode) {
    return Seeds.stream(0, Purpose.TEST_ACTIONS, 0, episode);
  }

  /** Plays training workloads in turn, on the calling thread. */
  public static <S, W, R> List<R> schedules(
      Simulator<S, W, R> simulator, List<W> workloads, Policy<S> policy) {
    List<R> schedules = new ArrayList<>();
    for (W workload : workloads) {
      play(
          simulator,
          workload,
          policy,
          Seeds.stream(0, Purpose.TRAINING_ACTIONS, 0, schedules.size()));
      schedules.add(simulator.schedule());
    }
    return schedules;
  }

  /** Returns the episode's return, which is minus its objective. */
  public static <S, W> double play(
      Environment<S, W> environment, W workload, Policy<S> policy, RandomGenerator random) {
    environment.reset(workload);
    policy.beginEpisode();
    double total = 0;
    while (!environment.done()) {
      Workers.checkInterrupt();
      environment.skipIdleTicks();
      total += environment.step(policy.choose(environment.state(), random));
    }
    return total;
  }
}
