package slotwise.eval;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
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
    double[] returns = new double[variants.size()];
    return best(
        variants,
        workloads.size(),
        (variant, from, to) -> {
          Environment<S, W> environment = environments.get();
          Policy<S> policy = variants.get(variant).policies().get();
          for (int i = from; i < to; i++) {
            returns[variant] +=
                Episodes.play(
                    environment,
                    workloads.get(i),
                    policy,
                    Seeds.stream(0, Purpose.TRAINING_ACTIONS, 0, i));
          }
          return -returns[variant];
        },
        workers);
  }

  /** The same for a score that is no sum over workloads. Each round plays them from the first. */
  public static <S, W> Variant<S> bestByScore(
      List<Variant<S>> variants,
      List<W> workloads,
      ToDoubleBiFunction<Variant<S>, List<W>> score,
      Workers workers) {
    return best(
        variants,
        workloads.size(),
        (variant, from, to) -> score.applyAsDouble(variants.get(variant), workloads.subList(0, to)),
        workers);
  }

  private interface Round {
    /** A variant has played the workloads before {@code from}. Gives its cost up to {@code to}. */
    double play(int variant, int from, int to);
  }

  private static <S> Variant<S> best(
      List<Variant<S>> variants, int workloads, Round rounds, Workers workers) {
    if (variants.size() == 1) {
      return variants.get(0);
    }
    double[] costs = new double[variants.size()];
    List<Integer> left = IntStream.range(0, variants.size()).boxed().toList();
    for (int played = 0; played < workloads; ) {
      int from = played;
      int to = Math.min(workloads, Math.max(from + 1, workloads * FINALISTS / left.size()));
      List<Integer> round = left;
      workers.run(
          round.size(),
          (worker, index) -> costs[round.get(index)] = rounds.play(round.get(index), from, to));
      left =
          round.stream()
              .sorted(Comparator.comparingDouble(variant -> costs[variant]))
              .limit(Math.max(FINALISTS, round.size() / SURVIVOR_RATIO))
              .toList();
      played = to;
    }
    return variants.get(left.get(0));
  }
}
