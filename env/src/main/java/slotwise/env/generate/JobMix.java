package slotwise.env.generate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/**
 * DeepRM's job sizes: a job is short or long, and one resource, picked evenly, is dominant.
 *
 * @param shortShare the share of jobs that are short
 */
public record JobMix(
    double shortShare,
    Range shortDuration,
    Range longDuration,
    Range dominantDemand,
    Range otherDemand,
    Tenants tenants) {

  /**
   * The load that one arrival a tick puts on the cluster's scarcest resource. A machine counts with
   * the speed it reaches in whole ticks.
   */
  public double loadPerArrival(ClusterSpec cluster) {
    int resources = cluster.resources().size();
    double duration = meanTicks(1);
    Map<Double, Double> speedInWholeTicks = new HashMap<>();
    double demand = (dominantDemand.mean() + (resources - 1) * otherDemand.mean()) / resources;
    double scarcest =
        IntStream.range(0, resources)
            .mapToDouble(
                r ->
                    cluster.machines().stream()
                        .filter(m -> m.constraints().admits(JobLabels.NONE))
                        .mapToDouble(
                            m ->
                                m.capacity().get(r)
                                    * speedInWholeTicks.computeIfAbsent(
                                        m.speed(), speed -> duration / meanTicks(speed)))
                        .sum())
            .min()
            .orElseThrow();
    return duration * demand / scarcest;
  }

  private double meanTicks(double speed) {
    return shortShare * shortDuration.meanTicks(speed)
        + (1 - shortShare) * longDuration.meanTicks(speed);
  }

  /** Says why some job of this mix could never run on the cluster. */
  public Optional<String> whyUnrunnable(ClusterSpec cluster) {
    int longest =
        Math.max(shortShare > 0 ? shortDuration.max() : 0, shortShare < 1 ? longDuration.max() : 0);
    int[] demand = new int[cluster.resources().size()];
    for (int dominant = 0; dominant < demand.length; dominant++) {
      Arrays.fill(demand, otherDemand.max());
      demand[dominant] = dominantDemand.max();
      Optional<String> reason = cluster.whyUnrunnable(longest, demand, JobLabels.NONE);
      if (reason.isPresent()) {
        return reason;
      }
    }
    return Optional.empty();
  }

  /**
   * Draws the arrivals of ticks 1 to steps - 1. Up to rate 1, a tick has one arrival with that
   * chance; a higher rate is spread over as few independent chances as it needs.
   */
  public Jobset generate(
      String id, int resources, double arrivalRate, int steps, RandomGenerator random) {
    var jobs = new Jobset.Builder(id, resources);
    var longJobs = new BitSet();
    int chances = (int) Math.ceil(arrivalRate);
    int[] demand = new int[resources];
    for (int tick = 1; tick < steps; tick++) {
      for (int chance = 0; chance < chances; chance++) {
        if (random.nextDouble() < arrivalRate / chances) {
          boolean isLong = random.nextDouble() >= shortShare;
          longJobs.set(jobs.size(), isLong);
          int duration = (isLong ? longDuration : shortDuration).draw(random);
          int dominant = random.nextInt(resources);
          for (int r = 0; r < resources; r++) {
            demand[r] = (r == dominant ? dominantDemand : otherDemand).draw(random);
          }
          jobs.add(tick, duration, demand);
        }
      }
    }
    // Drawn last, so that the jobs are the same for any number of tenants.
    for (int job = 0; job < jobs.size(); job++) {
      jobs.label(job, tenants.draw(longJobs.get(job), random));
    }
    return jobs.build();
  }

  String fingerprintText() {
    return "JobMix[shortShare=%s, shortDuration=%s, longDuration=%s,"
            .formatted(shortShare, text(shortDuration), text(longDuration))
        + " dominantDemand=%s, otherDemand=%s, tenants=Tenants[count=%s, batch=%s]]"
            .formatted(text(dominantDemand), text(otherDemand), tenants.count(), tenants.batch());
  }

  private static String text(Range range) {
    return "Range[min=%s, max=%s]".formatted(range.min(), range.max());
  }
}
