package slotwise.env.generate;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/**
 * What generated jobs are like. As in DeepRM, a job is short or long.
 *
 * @param shortShare the share of jobs that are short
 */
public record JobMix(
    double shortShare,
    Range shortDuration,
    Durations longDuration,
    Demands demands,
    Tenants tenants,
    ArrivalPattern arrivals,
    ColumnSource columns) {

  /** A mix without weights or deadlines. */
  public JobMix(
      double shortShare,
      Range shortDuration,
      Durations longDuration,
      Demands demands,
      Tenants tenants,
      ArrivalPattern arrivals) {
    this(shortShare, shortDuration, longDuration, demands, tenants, arrivals, ColumnMix.NONE);
  }

  /** DeepRM's kind of mix, with even arrivals. */
  public JobMix(
      double shortShare,
      Range shortDuration,
      Range longDuration,
      Range dominantDemand,
      Range otherDemand,
      Tenants tenants) {
    this(
        shortShare,
        shortDuration,
        longDuration,
        new Demands(dominantDemand, otherDemand, Map.of()),
        tenants,
        ArrivalPattern.EVEN);
  }

  /**
   * The load that one arrival a tick puts on the cluster's scarcest resource. A machine counts with
   * the speed it reaches in whole ticks.
   */
  public double loadPerArrival(ClusterSpec cluster) {
    int resources = cluster.resources().size();
    double duration = meanTicks(1);
    Map<Double, Double> speedInWholeTicks = new HashMap<>();
    double load = 0;
    for (int r = 0; r < resources; r++) {
      int resource = r;
      double capacity =
          cluster.machines().stream()
              .filter(m -> m.constraints().admits(JobLabels.NONE))
              .mapToDouble(
                  m ->
                      m.capacity().get(resource)
                          * speedInWholeTicks.computeIfAbsent(
                              m.speed(), speed -> duration / meanTicks(speed)))
              .sum();
      load = Math.max(load, duration * demands.mean(r, resources) / capacity);
    }
    return load;
  }

  private double meanTicks(double speed) {
    return shortShare * shortDuration.meanTicks(speed)
        + (1 - shortShare) * longDuration.meanTicks(speed);
  }

  /** Says why some job of this mix could never run on the cluster. */
  public Optional<String> whyUnrunnable(ClusterSpec cluster) {
    int longest =
        Math.max(shortShare > 0 ? shortDuration.max() : 0, shortShare < 1 ? longDuration.max() : 0);
    int resources = cluster.resources().size();
    return IntStream.range(0, resources)
        .mapToObj(
            dominant ->
                cluster.whyUnrunnable(
                    longest, demands.largest(dominant, resources), JobLabels.NONE))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /**
   * Draws the arrivals of ticks 1 to steps - 1. Up to rate 1, a tick has one arrival with that
   * chance; a higher rate is spread over as few independent chances as it needs.
   */
  public Jobset generate(
      String id, int resources, double arrivalRate, int steps, RandomGenerator random) {
    var jobs = new Jobset.Builder(id, resources);
    var longJobs = new BitSet();
    int[] demand = new int[resources];
    DoubleSupplier factors = arrivals.factors(random);
    for (int tick = 1; tick < steps; tick++) {
      double rate = arrivalRate * factors.getAsDouble();
      int chances = (int) Math.ceil(rate);
      for (int chance = 0; chance < chances; chance++) {
        if (random.nextDouble() < rate / chances) {
          boolean isLong = random.nextDouble() >= shortShare;
          longJobs.set(jobs.size(), isLong);
          int duration = isLong ? longDuration.draw(random) : shortDuration.draw(random);
          demands.draw(demand, random);
          jobs.add(tick, duration, demand);
        }
      }
    }
    // Drawn last, so that the jobs are the same for any number of tenants.
    for (int job = 0; job < jobs.size(); job++) {
      jobs.label(job, tenants.draw(longJobs.get(job), random));
    }
    Jobset drawn = jobs.build();
    if (columns.equals(ColumnMix.NONE)) {
      return drawn;
    }
    // And these after those, so that the tenants stay the same too.
    for (int job = 0; job < jobs.size(); job++) {
      jobs.label(
          job,
          drawn.labels(job).with(columns.draw(drawn.arrival(job), drawn.duration(job), random)));
    }
    return jobs.build();
  }

  String fingerprintText() {
    return "JobMix[shortShare=%s, shortDuration=%s, longDuration=%s, %s, tenants=Tenants[count=%s, batch=%s]]"
            .formatted(
                shortShare,
                shortDuration.fingerprintText(),
                longDuration.fingerprintText(),
                demands.fingerprintText(),
                tenants.count(),
                tenants.batch())
        + (arrivals.equals(ArrivalPattern.EVEN) ? "" : arrivals.fingerprintText())
        + columns.fingerprintText();
  }
}
