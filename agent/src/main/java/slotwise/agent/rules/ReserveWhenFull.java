package slotwise.agent.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;

/**
 * Follows a rule that starts only what fits now. When that rule moves on although every slot is
 * full, it reserves a later start for one job, so that the next of the backlog comes into view.
 */
public final class ReserveWhenFull implements Policy<ClusterState> {
  /** Which job is reserved. Among equals it is the largest. */
  public enum Choice {
    SHORTEST("the shortest job"),
    LEAST_PROLONGING("the job that prolongs its machine's work least");

    final String inWords;

    Choice(String inWords) {
      this.inWords = inWords;
    }
  }

  private final Policy<ClusterState> rule;
  private final Choice choice;

  public ReserveWhenFull(Policy<ClusterState> rule, Choice choice) {
    this.rule = rule;
    this.choice = choice;
  }

  static List<Variant<ClusterState>> variants(List<Variant<ClusterState>> rules) {
    List<Variant<ClusterState>> variants = new ArrayList<>();
    for (Choice choice : Choice.values()) {
      for (Variant<ClusterState> rule : rules) {
        variants.add(
            new Variant<>(
                rule.settings() + ", and reserves " + choice.inWords,
                () -> new ReserveWhenFull(rule.policies().get(), choice)));
      }
    }
    return variants;
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    int action = rule.choose(state, random);
    return action == Environment.MOVE_ON && state.filledSlots() == state.slots()
        ? reservation(state)
        : action;
  }

  private int reservation(ClusterState state) {
    int best = Environment.MOVE_ON;
    long least = Long.MAX_VALUE;
    double largest = 0;
    for (int slot = 0; slot < state.slots(); slot++) {
      double size = 0;
      for (int r = 0; r < state.resources(); r++) {
        size += state.inCommonUnits(state.demand(slot, r), r);
      }
      for (int machine = 0; machine < state.machines(); machine++) {
        long ticks = ticks(state, slot, machine);
        if (ticks != Timeline.NEVER && (ticks < least || (ticks == least && size > largest))) {
          best = state.action(slot, machine);
          least = ticks;
          largest = size;
        }
      }
    }
    return best;
  }

  private long ticks(ClusterState state, int slot, int machine) {
    long start = state.earliestStart(slot, machine);
    int run = state.runTicks(slot, machine);
    if (start == Timeline.NEVER) {
      return start;
    }
    return choice == Choice.SHORTEST
        ? run
        : Math.max(0, start + run - state.timeline(machine).busyUntil());
  }
}
