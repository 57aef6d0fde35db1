package slotwise.agent.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.objective.DeadlineStake;
import slotwise.env.objective.Stake;
import slotwise.env.workload.Jobset;

/** The settings of {@link UrgentFit} that tuning chooses among. */
public final class UrgentFitGrid {
  private static final double NEVER = Double.POSITIVE_INFINITY;

  private record Axis(int start, List<Double> values) {
    Axis(int start, double... values) {
      this(start, DoubleStream.of(values).boxed().toList());
    }
  }

  private static final Axis URGENCY = new Axis(2, 0.1, 0.25, 0.5, 1, 2, 8);
  private static final Axis HARM = new Axis(2, 0, 0.25, 0.5, 1, 4);
  private static final Axis HOLDS_ABOVE = new Axis(3, 0.25, 0.5, 1, 2, NEVER);
  private static final Axis RESERVES_ABOVE = new Axis(3, 0.5, 1, 2, NEVER);
  private static final Axis SLOWDOWN_SHARE = new Axis(2, 0.5, 0.7, 1);
  private static final Axis FIXED = new Axis(0, 1.0);
  private static final Axis WHEN_FULL = new Axis(0, 0, 1, 2);
  private static final Axis SHORTNESS = new Axis(3, 0, 0.25, 0.5, 1, 2, 4);
  private static final Axis SIZE = new Axis(1, 0, 0.03, 0.1, 0.3, 0.6);

  private static final Axis LONG_QUANTILE = new Axis(3, 0.4, 0.7, 0.9, 1);
  private static final Axis QUIET_SHARE = new Axis(1, 0.1, 0.3, 0.7, 3);
  private static final Axis CROWD_SHARE = new Axis(2, 0.4, 0.8, 1, 1.1);
  private static final Axis RELEASES_ABOVE = new Axis(3, 0.25, 0.5, 1, NEVER);

  private final ClusterSpec cluster;
  private final List<Stake> stakes;
  private final double scale;
  private final int[] durations;

  private UrgentFitGrid(ClusterSpec cluster, List<Stake> stakes, List<Jobset> training) {
    this.cluster = cluster;
    this.stakes = stakes;
    scale = TightFit.untuned(training).urgencyWeight();
    durations = Hold.sortedDurations(training);
  }

  public static VariantGrid<ClusterState> of(
      ClusterSpec cluster, List<Stake> stakes, List<Jobset> training) {
    List<Axis> axes =
        new ArrayList<>(
            List.of(
                WHEN_FULL,
                SIZE,
                SHORTNESS,
                LONG_QUANTILE,
                QUIET_SHARE,
                CROWD_SHARE,
                RELEASES_ABOVE));
    for (Stake stake : stakes) {
      axes.addAll(
          List.of(
              isTail(stake) ? SLOWDOWN_SHARE : FIXED, URGENCY, HARM, HOLDS_ABOVE, RESERVES_ABOVE));
    }
    var grid = new UrgentFitGrid(cluster, stakes, training);
    return new VariantGrid<>(
        axes.stream().map(axis -> axis.values.size()).toList(),
        axes.stream().map(Axis::start).toList(),
        point ->
            grid.variant(
                IntStream.range(0, axes.size())
                    .mapToDouble(axis -> axes.get(axis).values.get(point.get(axis)))
                    .iterator()));
  }

  private static boolean isTail(Stake stake) {
    return stake instanceof DeadlineStake due && due.slowdown() > 0;
  }

  /** The values come in the order of the axes. */
  private Variant<ClusterState> variant(PrimitiveIterator.OfDouble values) {
    int whenFull = (int) values.nextDouble();
    double size = values.nextDouble();
    double shortness = scale * values.nextDouble();
    int longJob = (int) (values.nextDouble() * durations.length);
    int quiet = (int) Math.ceil(values.nextDouble() * cluster.horizon());
    int crowd = (int) Math.round(values.nextDouble() * cluster.slots());
    double releasesAbove = values.nextDouble();
    boolean holds = longJob < durations.length;
    var hold = holds ? new Hold(durations[longJob], quiet, crowd) : new Hold(0, 0, 0);
    String holding =
        "; "
            + hold.inWords()
            + (releasesAbove == NEVER ? "" : ", unless their urgency is above " + releasesAbove);
    List<UrgentFit.Term> terms = new ArrayList<>();
    for (Stake stake : stakes) {
      double share = values.nextDouble();
      terms.add(
          new UrgentFit.Term(
              stake instanceof DeadlineStake due ? due.tightened(share) : stake,
              values.nextDouble(),
              values.nextDouble(),
              values.nextDouble(),
              values.nextDouble()));
    }
    var plain =
        new Variant<ClusterState>(
            "shortness weight %s and size weight %s".formatted(shortness, size)
                + (holds ? holding : "")
                + terms.stream().map(UrgentFitGrid::inWords).collect(Collectors.joining()),
            () -> new UrgentFit(new TightFit(shortness, size), hold, releasesAbove, terms));
    return whenFull == 0 ? plain : ReserveWhenFull.variants(List.of(plain)).get(whenFull - 1);
  }

  private static String inWords(UrgentFit.Term term) {
    return "; for %s, urgency weight %s and harm weight %s"
            .formatted(term.stake().inWords(), term.urgency(), term.harm())
        + (term.holdsAbove() == NEVER ? "" : ", holding jobs above harm " + term.holdsAbove())
        + (term.reservesAbove() == NEVER
            ? ""
            : ", reserving above urgency " + term.reservesAbove());
  }
}
