package slotwise.eval;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.env.Environment;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;

/**
 * Picks a rule's best variant by successive halving: all variants play a few training workloads,
 * and only the better ones go on to more.
 */
public final class Tuner {
  /** How many training jobs the finalists are compared on. */
  public static final int JOBS = 24_000;

  private static final int FINALISTS = 4;
  private static final int SURVIVOR_RATIO = 3;

  private Tuner() {}

  public static <S, W> Variant<S> best(
      List<Variant<S>> variants,
      List<W> workloads,
      Supplier<? extends Environment<S, W>> environments,
      Workers workers) {
    if (variants.size() == 1) {
      return variants.get(0);
    }

    double[] returns = new double[variants.size()];
    List<Integer> left = IntStream.range(0, variants.size()).boxed().toList();
    for (int played = 0; played < workloads.size(); ) {
      int from = played;
      int to =
          Math.min(
              workloads.size(), Math.max(from + 1, workloads.size() * FINALISTS / left.size()));
      List<Integer> round = left;
      workers.run(
          round.size(),
          (worker, index) -> {
            Environment<S, W> environment = environments.get();
            Policy<S> policy = variants.get(round.get(index)).policies().get();
            for (int i = from; i < to; i++) {
              returns[round.get(index)] +=
                  Episodes.play(
                      environment,
                      workloads.get(i),
                      policy,
                      Seeds.stream(0, Purpose.TRAINING_ACTIONS, 0, i));
            }
          });
      left =
          round.stream()
              .sorted(Comparator.comparingDouble(variant -> -returns[variant]))
              .limit(Math.max(FINALISTS, round.size() / SURVIVOR_RATIO))
              .toList();
      played = to;
    }
    return variants.get(left.get(0));
  }
}
