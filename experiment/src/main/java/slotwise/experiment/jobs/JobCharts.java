package slotwise.experiment.jobs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.objective.DeadlineMisses;
import slotwise.env.objective.WaitLimit;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.experiment.chart.BarChart;
import slotwise.experiment.chart.Chart;
import slotwise.experiment.chart.FeaturedPolicies;
import slotwise.experiment.chart.Histogram;
import slotwise.experiment.chart.LineChart;
import slotwise.experiment.chart.LineChart.Axis;
import slotwise.experiment.chart.Means;
import slotwise.experiment.chart.Replay;
import slotwise.experiment.chart.ReportCharts;
import slotwise.experiment.chart.Stretch;

/** The pictures of a comparison on a cluster or a log, drawn from the evaluated schedules. */
public final class JobCharts implements ReportCharts.OfSchedules<Schedule> {
  private static final int ARRIVAL_CLASSES = 50;

  private interface JobVisitor {
    void visit(Schedule schedule, int job);
  }

  private final JobsExperiment<?> experiment;
  private final JobView view;
  private final Objective objective;
  private final List<Contender<ClusterState>> contenders;
  private final List<Jobset> jobsets;
  private final Map<String, List<Schedule>> schedules = new HashMap<>();

  JobCharts(
      JobsExperiment<?> experiment,
      List<Contender<ClusterState>> contenders,
      List<Jobset> jobsets) {
    this.experiment = experiment;
    view = experiment.view();
    objective = WaitLimit.baseOf(experiment.testbed().objective());
    this.contenders = contenders;
    this.jobsets = jobsets;
  }

  @Override
  public void add(String policy, List<Schedule> evaluated) {
    schedules.put(policy, evaluated);
  }

  @Override
  public String subject() {
    return view.subject();
  }

  @Override
  public boolean scoresAreShares() {
    return ObjectiveColumns.isShare(experiment.testbed().objective());
  }

  @Override
  public List<Chart> curves(FeaturedPolicies featured) {
    long last =
        jobsets.stream()
            .filter(jobs -> jobs.size() > 0)
            .mapToLong(jobs -> jobs.arrival(jobs.size() - 1))
            .max()
            .orElse(0);
    long width = last / ARRIVAL_CLASSES + 1;
    Map<String, List<LineChart.Point>> lines = new LinkedHashMap<>();
    for (String policy : featured.followed()) {
      var means = new Means(ARRIVAL_CLASSES);
      forEachJob(
          policy,
          (schedule, job) ->
              means.add(
                  (int) (schedule.jobs().arrival(job) / width), schedule.cost(job, objective)));
      lines.put(featured.shown(policy), means.points(at -> view.inTimeUnits(at * width)));
    }
    boolean allPositive =
        lines.values().stream().flatMap(List::stream).noneMatch(point -> point.y().mean() <= 0);
    var chart =
        new LineChart(
            meanCost() + " by arrival time",
            "Over all test jobs. A line that keeps rising means that the queue grows without end.",
            Axis.linear(view.timeUnit() + " since the start"),
            objective instanceof DeadlineMisses
                ? Axis.linear("share of jobs")
                : new Axis(objective.inWords(), allPositive));
    lines.forEach(chart::add);
    return List.of(chart);
  }

  @Override
  public List<Chart> distributions(FeaturedPolicies featured) {
    String cost = objective.inWords();
    var lengths = new LengthClasses(jobsets, view.inSeconds());
    var costs =
        new LineChart(
            "Distribution of " + cost,
            "The share of jobs at or below each value. Higher is better.",
            Axis.log(cost),
            Axis.linear("% of jobs"));
    var waits =
        new LineChart(
            "Long waits",
            "The share of jobs that waited longer than each time. Lower is better. A policy that makes no job wait has no line.",
            Axis.log("wait in " + view.timeUnit()),
            Axis.log("% of jobs"));
    var costByLength =
        new BarChart(meanCost() + " by job length", "", lengths.label(), lengths.names());
    var waitByLength =
        new BarChart(
            "Mean wait by job length, in " + view.timeUnit(),
            "A policy that holds long jobs back shows it here.",
            lengths.label(),
            lengths.names());
    for (String policy : featured.followed()) {

      var waitCounts = new Histogram();
      var meanCosts = new Means(lengths.names().size());
      var meanWaits = new Means(lengths.names().size());
      forEachJob(
          policy,
          (schedule, job) -> {
            int length = lengths.classOf(schedule.jobs().duration(job));

            waitCounts.add(view.inTimeUnits(schedule.waitTicks(job)));
            meanCosts.add(length, schedule.cost(job, objective));
            meanWaits.add(length, view.inTimeUnits(schedule.waitTicks(job)));
          });
      String name = featured.shown(policy);
      costs.add(name, costs(policy).atMost());
      waits.add(name, waitCounts.above());
      costByLength.add(name, meanCosts.values());
      waitByLength.add(name, meanWaits.values());
    }
    // Neither a logarithmic axis nor a bar can show a negative cost.
    if (featured.followed().stream().anyMatch(this::hasNegativeCost)) {
      return List.of(waits, waitByLength);
    }
    return objective instanceof DeadlineMisses
        ? List.of(waits, costByLength, waitByLength)
        : List.of(costs, waits, costByLength, waitByLength);
  }

  private boolean hasNegativeCost(String policy) {
    return schedulesOf(policy).stream()
        .anyMatch(
            schedule ->
                IntStream.range(0, schedule.jobs().size())
                    .anyMatch(job -> schedule.cost(job, objective) < 0));
  }

  private String meanCost() {
    return (objective instanceof DeadlineMisses ? "Share of " : "Mean ") + objective.inWords();
  }

  @Override
  public Histogram costs(String policy) {
    var histogram = new Histogram();
    forEachJob(policy, (schedule, job) -> histogram.add(schedule.cost(job, objective)));
    return histogram;
  }

  @Override
  public String costName() {
    return objective.inWords();
  }

  @Override
  public Chart replay(FeaturedPolicies featured) {
    Stretch stretch =
        Stretch.typical(jobsets.stream().mapToInt(Jobset::size).toArray(), featured, this::cost);
    var scene = new JobScene(experiment, stretch, jobsets);
    List<JobRecording> recordings = new ArrayList<>();
    for (String policy : featured.replayed()) {
      var recording =
          new JobRecording(
              scene,
              Contender.named(policy, contenders),
              schedulesOf(policy).get(stretch.episode()));
      if (!recording.run()) {
        return Replay.unrepeatable(featured.shown(policy));
      }
      recordings.add(recording);
    }
    return new Replay(
        scene.title(),
        Stretch.rule("jobs", featured),
        "jobs.js",
        JobReplay.of(scene, recordings, featured));
  }

  private double cost(String policy, Stretch stretch) {
    Schedule schedule = schedulesOf(policy).get(stretch.episode());
    return stretch.indices().mapToDouble(job -> schedule.cost(job, objective)).sum();
  }

  private List<Schedule> schedulesOf(String policy) {
    return Objects.requireNonNull(schedules.get(policy));
  }

  private void forEachJob(String policy, JobVisitor visitor) {
    for (Schedule schedule : schedulesOf(policy)) {
      for (int job = 0; job < schedule.jobs().size(); job++) {
        visitor.visit(schedule, job);
      }
    }
  }
}
