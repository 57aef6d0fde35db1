package slotwise.experiment.pipeline;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;
import slotwise.eval.Contender;
import slotwise.experiment.chart.BarChart;
import slotwise.experiment.chart.Chart;
import slotwise.experiment.chart.FeaturedPolicies;
import slotwise.experiment.chart.Histogram;
import slotwise.experiment.chart.LineChart;
import slotwise.experiment.chart.LineChart.Axis;
import slotwise.experiment.chart.Replay;
import slotwise.experiment.chart.ReportCharts;
import slotwise.experiment.chart.Stretch;

/** The pictures of a comparison on pipelines. */
public final class PipelineCharts implements ReportCharts.OfSchedules<BatchSchedule> {
  private static final int MOST_CATEGORIES = 12;

  private final PipelineSpec spec;
  private final List<Contender<PipelineState>> contenders;
  private final List<Requests> episodes;
  private final Map<String, RequestTally> tallies = new HashMap<>();

  public PipelineCharts(
      PipelineSpec spec, List<Contender<PipelineState>> contenders, List<Requests> episodes) {
    this.spec = spec;
    this.contenders = contenders;
    this.episodes = episodes;
  }

  /** The schedules are too large to keep. */
  @Override
  public void add(String policy, List<BatchSchedule> evaluated) {
    tallies.put(policy, new RequestTally(evaluated));
  }

  @Override
  public String subject() {
    return "Requests batched through "
        + (spec.stages().size() == 1 ? "one stage" : spec.stages().size() + " stages");
  }

  @Override
  public boolean scoresAreShares() {
    return true;
  }

  @Override
  public List<Chart> curves(FeaturedPolicies featured) {
    var chart =
        new LineChart(
            "Misses by arrival time",
            "Over all test episodes. A miss is a request that is late or dropped.",
            Axis.linear("seconds since the start"),
            Axis.linear("% missed"));
    featured
        .followed()
        .forEach(policy -> chart.add(featured.shown(policy), tally(policy).missesByArrival()));
    return List.of(chart);
  }

  @Override
  public List<Chart> distributions(FeaturedPolicies featured) {
    var latency =
        new LineChart(
            "Distribution of latency",
            "The share of all requests served within each time. A line ends below 100% by the share that was dropped.",
            Axis.linear(costName()),
            Axis.linear("% of requests"));
    var slaShares =
        new LineChart(
            "Latency against the SLA",
            "The same, with each request's latency as a share of its SLA. Up to 100% it is in time.",
            Axis.linear("% of the SLA"),
            Axis.linear("% of requests"));
    List<String> stages = spec.stages().stream().map(Stage::name).toList();
    BarChart misses =
        bars(
            "Misses by application, in %",
            "application", spec.applications().stream().map(Application::name).toList());
    BarChart batches = bars("Mean batch size by stage", "stage", stages);
    BarChart drops = bars("Drops by stage, in % of all requests", "stage", stages);
    for (String policy : featured.followed()) {
      RequestTally tally = tally(policy);
      String name = featured.shown(policy);
      latency.add(name, tally.latencyMs().atMost());
      slaShares.add(name, tally.percentOfSla().atMost());
      misses.add(name, first(tally.missesByApplication()));
      if (tally.spec().equals(spec)) { // A rule that shares nothing has other stages.
        batches.add(name, first(tally.batchSizeByStage()));
        drops.add(name, first(tally.dropsByStage()));
      }
    }
    return spec.dropping()
        ? List.of(latency, slaShares, misses, batches, drops)
        : List.of(latency, slaShares, misses, batches);
  }

  @Override
  public Histogram costs(String policy) {
    return tally(policy).latencyMs();
  }

  @Override
  public String costName() {
    return "latency in ms";
  }

  @Override
  public Chart replay(FeaturedPolicies featured) {
    Stretch stretch =
        Stretch.typical(
            episodes.stream().mapToInt(Requests::size).toArray(),
            featured,
            (policy, one) -> tally(policy).misses(one));
    Requests requests = episodes.get(stretch.episode());
    Map<String, PipelineRecording> recordings = new LinkedHashMap<>();
    for (String policy : featured.replayed()) {
      var recording =
          new PipelineRecording(
              tally(policy), Contender.named(policy, contenders), requests, stretch);
      if (!recording.run()) {
        return Replay.unrepeatable(featured.shown(policy));
      }
      recordings.put(featured.shown(policy), recording);
    }
    return new Replay(
        "Episode %d, from the arrival of request %d"
            .formatted(stretch.episode(), requests.id(stretch.from())),
        Stretch.rule("requests", featured),
        "pipelines.js",
        PipelineReplay.of(spec, recordings));
  }

  private static BarChart bars(String title, String label, List<String> names) {
    String note =
        names.size() > MOST_CATEGORIES
            ? "The first " + MOST_CATEGORIES + " of " + names.size() + "."
            : "";
    return new BarChart(title, note, label, first(names));
  }

  private static <T> List<T> first(List<T> all) {
    return all.stream().limit(MOST_CATEGORIES).toList();
  }

  private RequestTally tally(String policy) {
    return Objects.requireNonNull(tallies.get(policy));
  }
}
