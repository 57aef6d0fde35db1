package slotwise.train.algorithm;

import java.util.List;
import slotwise.train.rollout.EpisodeStats;

/** A way to estimate how a network's parameters should change. The trainer takes the step. */
public interface Algorithm<W> {
  /**
   * Plays the workloads, and writes the loss's gradient summed over the steps played. The result
   * must follow from the arguments and the config alone, so that a resumed run repeats it.
   */
  EpisodeStats gradient(List<W> workloads, int iteration, float[] parameters, float[] gradient);

  /** How far it moves each parameter to explore. A network's starting rule must withstand that. */
  default double perturbation() {
    return 0;
  }
}
