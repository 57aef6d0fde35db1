package slotwise.train.rollout;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.network.Architecture;
import slotwise.env.Environment;
import slotwise.env.Workloads;
import slotwise.env.observe.ExtendedLayout;
import slotwise.env.observe.Layout;
import slotwise.train.learner.LinearTerm;

/**
 * What to learn.
 *
 * @param <S> the state that a policy sees
 * @param <W> the workload of one episode
 * @param environments gives a new environment
 * @param teacher the rule that imitation copies, one for each thread
 * @param linearTerm the rule that a new network starts as
 * @param validator what judges a network, if not the mean cost of the validation workloads
 * @param fitness what evolution strategies lower, if it is more than the episode's cost
 */
public record TrainingTask<S, W>(
    Supplier<? extends Environment<S, W>> environments,
    Layout<S> layout,
    Workloads<W> workloads,
    Supplier<Policy<S>> teacher,
    Optional<LinearTerm> linearTerm,
    Optional<Supplier<Fitness<S, W>>> fitness,
    Optional<Validator<S>> validator) {

  public TrainingTask(
      Supplier<? extends Environment<S, W>> environments,
      Layout<S> layout,
      Workloads<W> workloads,
      Supplier<Policy<S>> teacher) {
    this(
        environments,
        layout,
        workloads,
        teacher,
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  public TrainingTask<S, W> startingAs(LinearTerm rule) {
    return new TrainingTask<>(
        environments, layout, workloads, teacher, Optional.of(rule), fitness, validator);
  }

  public TrainingTask<S, W> judgedBy(Supplier<Fitness<S, W>> judges) {
    return new TrainingTask<>(
        environments, layout, workloads, teacher, linearTerm, Optional.of(judges), validator);
  }

  public TrainingTask<S, W> validatedBy(Validator<S> judge) {
    return new TrainingTask<>(
        environments, layout, workloads, teacher, linearTerm, fitness, Optional.of(judge));
  }

  /** The task on its own layout, or on that with extra inputs. */
  public TrainingTask<S, W> seenAs(Layout<S> full) {
    Optional<LinearTerm> rule =
        full instanceof ExtendedLayout<S> wider
            ? linearTerm.map(term -> term.with(wider.extras()))
            : linearTerm;
    return new TrainingTask<>(environments, full, workloads, teacher, rule, fitness, validator);
  }

  /** The parameters that training must leave as they are. */
  public BitSet fixedParameters(Architecture architecture) {
    return linearTerm.isPresent() ? LinearTerm.carriers(architecture) : new BitSet();
  }
}
