package slotwise.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.eval.Comparison;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.eval.optimum.OptimumBound;
import slotwise.eval.optimum.OptimumSearch;
import slotwise.experiment.chart.ReportCharts;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.gym.Agent;
import slotwise.experiment.gym.AgentPolicies;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.EvaluationSet;
import slotwise.experiment.kind.Experiment;
import slotwise.experiment.kind.ScheduleTable;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Judge;

/**
 * Compares policies with a config's baselines, on work that none of them was trained or tuned on.
 * It prints nothing, and bad input gets an {@link InputException}.
 *
 * <pre>{@code
 * var result = Evaluation.of(Kinds.CLUSTER, Configs.load("deeprm")).policy("deeprm").run();
 * double slowdown = result.comparison().of("deeprm").metrics().overall().meanSlowdown();
 * }</pre>
 *
 * @param <S> the state that a policy sees
 * @param <R> the schedule of one episode
 * @param <M> the metrics of one policy
 */
public final class Evaluation<S, R, M> {
  private static final double MAX_EFFORT = 3600;

  private final EnvironmentKind<S, R, M> kind;
  private final Config config;
  private final Entries<S> entries;
  private Optional<Path> workload = Optional.empty();
  private OptionalDouble effort = OptionalDouble.empty();
  private boolean keepsCharts;
  private boolean refusesUnusedKeys = true;
  private Consumer<String> onStage = stage -> {};
  private int threads = Runtime.getRuntime().availableProcessors();
  private Consumer<String> onMessage = message -> {};
  private BiConsumer<String, List<R>> onSchedules = (policy, schedules) -> {};

  private Evaluation(EnvironmentKind<S, R, M> kind, Config config) {
    this.kind = kind;
    this.config = config;
    entries = new Entries<>(kind);
  }

  /** An evaluation of any config. Its results have scores, and metrics of an unknown type. */
  public static Evaluation<?, ?, ?> of(Config config) {
    return of(Kinds.of(config), config);
  }

  /** An evaluation whose rules and metrics have the types of one of the {@link Kinds}. */
  public static <S, R, M> Evaluation<S, R, M> of(EnvironmentKind<S, R, M> kind, Config config) {
    if (!kind.schema().equals(config.schema())) {
      throw new InputException(
          "This is a %s config, so it cannot be evaluated as a %s one. Use the kind that matches."
              .formatted(config.schema().name(), kind.schema().name()));
    }
    return new Evaluation<>(kind, config);
  }

  /** Adds a built-in rule, a pretrained policy, a policy file or a rule's Java file. */
  public Evaluation<S, R, M> policy(String nameOrPath) {
    entries.add(nameOrPath);
    return this;
  }

  /** Adds a trained policy under a name of your choice. */
  public Evaluation<S, R, M> policy(String name, SavedPolicy policy) {
    entries.add(name, policy);
    return this;
  }

  /** Adds a rule of your own. The supplier is called once for each instance that a thread needs. */
  public Evaluation<S, R, M> rule(String name, Supplier<? extends Policy<S>> rule) {
    entries.add(name, set -> kind.userRules().contender(name, rule));
    return this;
  }

  /** Adds a learner of your own, which sees and acts as it does in a {@link Gym} of this config. */
  public Evaluation<S, R, M> agent(String name, Agent agent) {
    entries.add(
        name,
        set ->
            new Contender<>(
                name,
                true,
                "is your own agent",
                new AgentPolicies<>(
                    name, agent, kind.agentLayout(name, config, set.experiment()))));
    return this;
  }

  /** Evaluates on a file: all of it if it has a jobset column, or else its last 30%. */
  public Evaluation<S, R, M> workload(Path file) {
    workload = Optional.of(file);
    return this;
  }

  /** Also searches for the optimum, for at most about so many seconds on each jobset. */
  public Evaluation<S, R, M> withOptimum(double seconds) {
    if (!(seconds > 0 && seconds <= MAX_EFFORT)) {
      throw new InputException(
          "--effort is " + seconds + ", but must be above 0 and at most 3600.");
    }
    effort = OptionalDouble.of(seconds);
    return this;
  }

  /** Keeps what each policy did, which a report needs for its charts and its replay. */
  public Evaluation<S, R, M> withCharts() {
    keepsCharts = true;
    return this;
  }

  /** The default is all cores. Results do not depend on it. */
  public Evaluation<S, R, M> threads(int count) {
    threads = count;
    return this;
  }

  /** Hears warnings and the progress of slow searches, as sentences, on any thread. */
  public Evaluation<S, R, M> onMessage(Consumer<String> listener) {
    onMessage = listener;
    return this;
  }

  /** Hears a few words, such as "Tuning the rules", whenever the work moves on to another stage. */
  public Evaluation<S, R, M> onStage(Consumer<String> listener) {
    onStage = listener;
    return this;
  }

  /** Hears each policy's name and its schedules, one for each test episode. */
  public Evaluation<S, R, M> onSchedules(BiConsumer<String, List<R>> listener) {
    onSchedules = onSchedules.andThen(listener);
    return this;
  }

  /** The same as rows of text and numbers. The header comes at once. */
  public Evaluation<S, R, M> onScheduleRows(ScheduleTable.RowSink rows) {
    ScheduleTable<R> table = kind.scheduleTable();
    rows.add(table.header().toArray());
    return onSchedules((policy, schedules) -> table.addRows(policy, schedules, rows));
  }

  /** Tunes the rules, runs every policy and checks every schedule. */
  public EvaluationResult<M> run() {
    try (var workers = new Workers(threads)) {
      onStage.accept("Preparing the workload");
      return run(kind.evaluationSet(config, workload), workers);
    }
  }

  /** For the test after training, which has the config's baselines and no others. */
  Evaluation<S, R, M> afterTraining(List<Contender<S>> tunedRules) {
    entries.afterTraining(tunedRules);
    refusesUnusedKeys = false;
    return this;
  }

  <W> EvaluationResult<M> run(EvaluationSet<S, W, R, M> set, Workers workers) {
    Experiment<S, W, R, M> experiment = set.experiment();
    List<W> workloads = set.workloads();
    Optional<OptimumSearch<R>> search =
        effort.isPresent() ? Optional.of(experiment.newOptimumSearch(workloads)) : Optional.empty();
    onStage.accept("Tuning the rules");
    List<Contender<S>> contenders =
        entries.contenders(set, workers, onMessage, this::refuseUnusedKeys);
    var played = new AtomicInteger();
    Runnable announce =
        () ->
            onStage.accept(
                "Running the policies, of which "
                    + played.getAndIncrement()
                    + " of "
                    + contenders.size()
                    + " are done");
    announce.run();
    Optional<ReportCharts.OfSchedules<R>> charts =
        keepsCharts ? Optional.of(experiment.newCharts(contenders, workloads)) : Optional.empty();
    Comparison<M> comparison =
        new Evaluator<>(experiment.testbed(), workers)
            .compare(
                contenders,
                workloads,
                (policy, schedules) -> {
                  announce.run();
                  onSchedules.accept(policy, schedules);
                  charts.ifPresent(kept -> kept.add(policy, schedules));
                  search.ifPresent(best -> best.consider(schedules));
                });
    onStage.accept(search.isPresent() ? "Searching for the optimum" : "Comparing the results");
    Optional<OptimumBound> optimum = search.map(best -> solve(best, workers));
    Findings findings =
        experiment
            .comparing(entries.savedPolicies())
            .findings(
                new Judge<>(comparison, entries.names(), entries.caveats(config, set)),
                workloads,
                optimum);
    List<Contender<S>> deployable =
        entries.names().stream()
            .map(name -> Contender.named(name, contenders))
            .filter(asked -> !(asked.policies() instanceof AgentPolicies))
            .toList();
    return new EvaluationResult<>(
        comparison,
        optimum,
        experiment.withDeployment(findings, deployable, workloads, workers),
        charts.map(ReportCharts.class::cast),
        entries.names(),
        config,
        workers.count());
  }

  private void refuseUnusedKeys(Usage usage) {
    if (refusesUnusedKeys) {
      UnusedKeys.refuse(
          workload.map(config::withWorkload).orElse(config), usage, Kinds.unusedKeys(config));
    }
  }

  /** Sends a message for each tenth of the jobsets. */
  private OptimumBound solve(OptimumSearch<R> search, Workers workers) {
    int jobsets = search.schedules().size();
    int step = (jobsets + 9) / 10;
    var searched = new AtomicInteger();
    onMessage.accept("Searching for the optimum. A jobset may take several seconds.");
    OptimumBound bound =
        search.solve(
            effort.orElseThrow(),
            workers,
            () -> {
              int done = searched.incrementAndGet();
              if (done % step == 0 && done < jobsets) {
                onMessage.accept(done + " of " + jobsets + " jobsets searched.");
              }
            });
    onSchedules.accept(OptimumSearch.NAME, search.schedules());
    return bound;
  }
}
