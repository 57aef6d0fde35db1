package slotwise.cli.report.jobs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import slotwise.cli.output.TextTable;
import slotwise.cli.report.Asset;
import slotwise.cli.report.BarChart;
import slotwise.cli.report.Block;
import slotwise.cli.report.FeaturedPolicies;
import slotwise.cli.report.Histogram;
import slotwise.cli.report.LineChart;
import slotwise.cli.report.LineChart.Axis;
import slotwise.cli.report.Means;
import slotwise.cli.report.Player;
import slotwise.cli.report.ReportCharts;
import slotwise.cli.report.Stretch;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;

/** The pictures of a comparison on a cluster or a log, drawn from the evaluated schedules. */
public final class JobCharts implements ReportCharts.OfSchedules<Schedule> {
  private static final int ARRIVAL_CLASSES = 50;
  private static final double SECONDS_IN_AN_HOUR = 3_600;

  private interface JobVisitor {
    void visit(Schedule schedule, int job);
  }

  private final Cluster cluster;
  private final Objective objective;
  private final List<Contender<ClusterState>> contenders;
  private final List<Jobset> jobsets;
  private final Map<String, List<Schedule>> schedules = new HashMap<>();

  public JobCharts(
      Cluster cluster,
      Objective objective,
      List<Contender<ClusterState>> contenders,
      List<Jobset> jobsets) {
    this.cluster = cluster;
    this.objective = objective;
    this.contenders = contenders;
    this.jobsets = jobsets;
  }

  @Override
  public void add(String policy, List<Schedule> evaluated) {
    schedules.put(policy, evaluated);
  }

  @Override
  public String subject() {
    String resources = String.join(", ", cluster.resources());
    if (cluster instanceof HpcCluster) {
      return "A job log, replayed on one pool of " + resources;
    }
    int machines = cluster.machines().size();
    return "Jobs on "
        + (machines == 1 ? "one pool of " : TextTable.fixed(machines, 0) + " machines with ")
        + resources;
  }

  @Override
  public boolean scoresAreShares() {
    return false;
  }

  @Override
  public List<Block> curves(FeaturedPolicies cast) {
    long last =
        jobsets.stream()
            .filter(jobs -> jobs.size() > 0)
            .mapToLong(jobs -> jobs.arrival(jobs.size() - 1))
            .max()
            .orElse(0);
    long width = last / ARRIVAL_CLASSES + 1;
    var chart =
        new LineChart(
            "Mean " + objective.inWords() + " by arrival time",
            "Over all test jobs. A line that keeps rising means that the queue grows without end.",
            Axis.linear(timeUnit() + " since the start"),
            Axis.log(objective.inWords()));
    for (String policy : cast.followed()) {
      var means = new Means(ARRIVAL_CLASSES);
      forEachJob(
          policy,
          (schedule, job) ->
              means.add(
                  (int) (schedule.jobs().arrival(job) / width), schedule.cost(job, objective)));
      chart.add(cast.shown(policy), means.points(at -> shownTime(at * width)));
    }
    return List.of(chart);
  }

  @Override
  public List<Block> distributions(FeaturedPolicies cast) {
    String cost = objective.inWords();
    var lengths = new LengthClasses(jobsets, cluster instanceof HpcCluster);
    var costs =
        new LineChart(
            "Distribution of " + cost,
            "The share of jobs at or below each value. Higher is better.",
            Axis.log(cost),
            Axis.linear("% of jobs"));
    var waits =
        new LineChart(
            "Long waits",
            "The share of jobs that waited longer than each time. Lower is better.",
            Axis.log("wait in " + timeUnit()),
            Axis.log("% of jobs"));
    var costByLength =
        new BarChart("Mean " + cost + " by job length", "", lengths.label(), lengths.names());
    var waitByLength =
        new BarChart(
            "Mean wait by job length, in " + timeUnit(),
            "A policy that holds long jobs back shows it here.",
            lengths.label(),
            lengths.names());
    for (String policy : cast.followed()) {

      var waitSpread = new Histogram();
      var meanCosts = new Means(lengths.names().size());
      var meanWaits = new Means(lengths.names().size());
      forEachJob(
          policy,
          (schedule, job) -> {
            int length = lengths.classOf(schedule.jobs().duration(job));

            waitSpread.add(shownTime(schedule.waitTicks(job)));
            meanCosts.add(length, schedule.cost(job, objective));
            meanWaits.add(length, shownTime(schedule.waitTicks(job)));
          });
      String name = cast.shown(policy);
      costs.add(name, costs(policy).atMost());
      waits.add(name, waitSpread.above());
      costByLength.add(name, meanCosts.values());
      waitByLength.add(name, meanWaits.values());
    }
    return List.of(costs, waits, costByLength, waitByLength);
  }

  @Override
  public Histogram costs(String policy) {
    var spread = new Histogram();
    forEachJob(policy, (schedule, job) -> spread.add(schedule.cost(job, objective)));
    return spread;
  }

  @Override
  public String costName() {
    return objective.inWords();
  }

  @Override
  public Block replay(FeaturedPolicies cast) {
    Stretch stretch =
        Stretch.typical(jobsets.stream().mapToInt(Jobset::size).toArray(), cast, this::cost);
    var scene = new JobScene(cluster, objective, stretch, jobsets);
    List<JobRecording> recordings = new ArrayList<>();
    for (String policy : cast.replayed()) {
      var recording =
          new JobRecording(
              scene,
              Contender.named(policy, contenders),
              schedulesOf(policy).get(stretch.episode()));
      if (!recording.run()) {
        return Player.unrepeatable(cast.shown(policy));
      }
      recordings.add(recording);
    }
    return new Player(
        scene.title(),
        Stretch.rule("jobs", cast),
        Asset.JOBS,
        JobReplay.of(scene, recordings, cast));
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

  private String timeUnit() {
    return cluster instanceof HpcCluster ? "hours" : "ticks";
  }

  private double shownTime(long ticks) {
    return (double) ticks / (cluster instanceof HpcCluster ? SECONDS_IN_AN_HOUR : 1);
  }
}
