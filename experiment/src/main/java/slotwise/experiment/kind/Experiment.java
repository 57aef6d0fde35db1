package slotwise.experiment.kind;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Selection;
import slotwise.env.Environment;
import slotwise.env.InputException;
import slotwise.env.Workloads;
import slotwise.env.cluster.Window;
import slotwise.env.observe.ExtendedLayout;
import slotwise.env.observe.ExtraInputs;
import slotwise.env.observe.Layout;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.Testbed;
import slotwise.eval.Trait;
import slotwise.eval.Workers;
import slotwise.eval.optimum.OptimumBound;
import slotwise.eval.optimum.OptimumSearch;
import slotwise.experiment.chart.ReportCharts;
import slotwise.experiment.code.UserCode;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Judge;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;

/**
 * A config that has been checked in full, with its workloads.
 *
 * @param <S> the state that a policy sees
 * @param <W> the workload of one episode
 * @param <R> the schedule of one episode
 * @param <M> the metrics of one policy
 */
public interface Experiment<S, W, R, M> {
  Workloads<W> workloads();

  Testbed<S, W, R, M> testbed();

  TrainingConfig training();

  /** How large differences in cost are, against those that the training keys are meant for. */
  default double costScale(Workers workers) {
    return 1;
  }

  /** How a new network sees the state. */
  Layout<S> layout();

  /** The user's features and rules that the config names. */
  UserParts<S> user();

  /** What a new network sees beyond its layout, such as what the objective depends on. */
  default List<ExtraInputs<S>> extraInputs() {
    return List.of();
  }

  /** Those, and then the user's features. */
  default List<ExtraInputs<S>> allExtraInputs() {
    return Stream.concat(extraInputs().stream(), user().features().stream()).toList();
  }

  /** All that a new network sees. */
  default Layout<S> fullLayout() {
    return ExtendedLayout.of(layout(), allExtraInputs());
  }

  /** How a saved policy sees it. Refuses, by name, a policy whose observations do not suit. */
  Layout<S> layoutOf(String name, SavedPolicy policy);

  /** What a policy file keeps for a simulator that embeds it. Pipelines have none. */
  Optional<Window> window();

  /** What the trainer sees of the experiment, for a layout without extra inputs. */
  TrainingTask<S, W> task(Layout<S> layout, Workers workers);

  default TrainingTask<S, W> task(Workers workers) {
    return task(layout(), workers).seenAs(fullLayout());
  }

  /** Plays any training workload, on a system as large as the test's. */
  default Supplier<? extends Environment<S, W>> environments() {
    try (var workers = new Workers(1)) {
      return task(workers).environments();
    }
  }

  /** The figures that describe some of the training or validation workloads. */
  default Map<Trait, Double> traitsOf(List<W> workloads) {
    return testbed().traits(workloads);
  }

  /** The policy that training starts from when the user names none, if it does not start afresh. */
  default Optional<SavedPolicy> defaultStart() {
    return Optional.empty();
  }

  /** The experiment in which these policies are compared. Rules may borrow their parts. */
  default Experiment<S, W, R, M> comparing(List<SavedPolicy> policies) {
    return this;
  }

  /** The names of the rules to compare with. */
  List<String> baselines();

  /** The named built-in rules, each tuned on this experiment's training workloads. */
  List<Contender<S>> tunedRules(List<String> names, Workers workers);

  /** The same for names among which the user's own rules may stand. Those come first. */
  default List<Contender<S>> rules(List<String> names, Workers workers) {
    List<Contender<S>> rules = new ArrayList<>();
    names.stream().filter(UserCode::isName).map(user()::rule).forEach(rules::add);
    rules.addAll(
        tunedRules(names.stream().filter(name -> !UserCode.isName(name)).toList(), workers));
    return rules;
  }

  /** The objective under a rule, summed over the jobs of some training or validation workloads. */
  default double totalCost(Contender<S> rule, List<W> workloads, Workers workers) {
    return new Evaluator<>(testbed(), workers).totalCost(rule.policies(), workloads);
  }

  /** Rules that nobody named, but that the named ones are best read beside. */
  default List<Contender<S>> extraBaselines(
      List<String> names, Workers workers, Consumer<String> onMessage) {
    return List.of();
  }

  default Contender<S> learned(String name, SavedPolicy policy) {
    Layout<S> layout = layoutOf(name, policy);
    return new Contender<>(
        name, true, howItActs(policy), user().supplyFeatures(name, policy).policies(layout));
  }

  default String howItActs(SavedPolicy policy) {
    return policy.selection() == Selection.SAMPLE
        ? "samples its actions"
        : "takes its likeliest action";
  }

  /** Refuses workloads whose optimum cannot be searched for. */
  default OptimumSearch<R> newOptimumSearch(List<W> workloads) {
    throw new InputException(
        "--optimum is for small jobsets, as in the deeprm and machines configs. Leave it out here.");
  }

  /** Describes the judge's comparison, which was made on these workloads. */
  Findings findings(Judge<M> judge, List<W> workloads, Optional<OptimumBound> optimum);

  /** Adds how the policies that were asked for would do on a real system, where one is modelled. */
  default Findings withDeployment(
      Findings findings, List<Contender<S>> asked, List<W> workloads, Workers workers) {
    return findings;
  }

  /** Charts that are still to be given the contenders' schedules. */
  ReportCharts.OfSchedules<R> newCharts(List<Contender<S>> contenders, List<W> workloads);

  static InputException unsuited(String name, String reason) {
    return new InputException(
        "%s does not suit this config: %s. Use a config that matches, or train a new policy."
            .formatted(name, reason));
  }
}
