package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;

/** Holds every step of a replay of jobs to the file that --schedule wrote. */
final class JobReplayCheck {
  private static final Pattern PLACING =
      Pattern.compile(
          "(?i)(starts|reserves room for) job (\\d+)(?: on machine #(\\d+))?(?: at ([^.]+))?");
  private static final Pattern HOLDING =
      Pattern.compile("Holds long job (\\d+).*starts at ([^;]+); under (.+?), at ([^.]+)\\.");

  private record Run(String job, String machine, long arrival, long start, long finish) {}

  /** By policy and job, with times by the simulator's clock. */
  private final Map<String, Map<String, Run>> runs = new HashMap<>();

  private final Objective objective;
  private final boolean isLog;

  /** Slowdown can be checked only where jobs run at speed 1. */
  JobReplayCheck(Path schedule, String jobset, long origin, Objective objective)
      throws IOException {
    this.objective = objective;
    isLog = objective == Objective.BOUNDED_SLOWDOWN;
    for (String row : Files.readAllLines(schedule)) {
      String[] cells = row.split(",", -1);
      if (cells[1].equals(jobset)) {
        long[] times =
            Stream.of(cells).skip(4).mapToLong(time -> Long.parseLong(time) - origin).toArray();
        runs.computeIfAbsent(cells[0], policy -> new HashMap<>())
            .put(cells[2], new Run(cells[2], cells[3], times[0], times[1], times[2]));
      }
    }
  }

  /** A reservation from before the replay is known only by being drawn at the first step. */
  void assertTrue(List<ShownStep> steps, int side, boolean drawsEveryMachine) {
    long first = steps.get(0).time();
    Map<String, Run> own = runs.get(steps.get(0).panes().get(side).name());
    Set<String> placedJobs = new HashSet<>(steps.get(0).panes().get(side).drawn());
    PLACING
        .matcher(steps.get(0).panes().get(side).caption())
        .results()
        .forEach(said -> placedJobs.remove(said.group(2)));
    for (int step = 0; step < steps.size(); step++) {
      long time = steps.get(step).time();
      ShownStep.Pane pane = steps.get(step).panes().get(side);
      String where = "step %d of %s: %s".formatted(step + 1, pane.name(), pane.caption());
      List<Run> present =
          own.values().stream().filter(run -> run.arrival <= time && run.finish > time).toList();
      Predicate<Run> isPlaced = run -> run.start < first || placedJobs.contains(run.job);

      assertThat(ShownStep.numbersIn(pane.tally().get(0)).get(0))
          .as(where)
          .isEqualTo((double) present.stream().filter(isPlaced.negate()).count());
      assertThat(ShownStep.numbersIn(pane.tally().get(1)).get(0))
          .as(where)
          .isCloseTo(
              own.values().stream()
                  .mapToDouble(run -> costBy(time, run) - costBy(first, run))
                  .sum(),
              withinPercentage(0.06));

      Matcher placing = PLACING.matcher(pane.caption());
      if (placing.find()) {
        Run run = own.get(placing.group(2));
        assertThat(placedJobs.add(run.job)).as(where).isTrue();
        assertThat(Objects.requireNonNullElse(placing.group(3), "0"))
            .as(where)
            .isEqualTo(run.machine);
        assertThat(Objects.requireNonNullElse(placing.group(4), clock(time)))
            .as(where)
            .isEqualTo(clock(run.start));
      } else {
        assertThat(present).as(where).noneMatch(run -> run.start <= time && !isPlaced.test(run));
      }
      if (pane.caption().startsWith("Holds")) {
        assertHolds(pane, present.stream().filter(isPlaced.negate()).toList());
      }
      List<String> placed = present.stream().filter(isPlaced).map(Run::job).toList();
      assertThat(pane.drawn()).as(where).isSubsetOf(placed);
      if (drawsEveryMachine) {
        assertThat(pane.drawn()).as(where).hasSameSizeAs(placed);
      }
    }
    assertThat(placedJobs).hasSizeGreaterThan(20);
  }

  private void assertHolds(ShownStep.Pane pane, List<Run> waiting) {
    Matcher said = HOLDING.matcher(pane.caption());
    assertThat(said.matches()).as(pane.caption()).isTrue();
    Run run = runs.get(pane.name()).get(said.group(1));
    assertThat(run).isIn(waiting);
    assertThat(said.group(2)).isEqualTo(clock(run.start));
    assertThat(said.group(4)).isEqualTo(clock(runs.get(said.group(3)).get(run.job).start));
  }

  private double costBy(long time, Run run) {
    int duration = (int) (run.finish - run.start);
    long spent = Math.max(0, Math.min(time, run.finish) - run.arrival);
    var alone = new Jobset.Builder("", 0);
    alone.add(0, duration);
    Jobset jobs = alone.build();
    return time < run.finish
        ? (double) spent * objective.costPerTick(jobs, 0)
        : new Schedule(jobs, new int[1], new long[] {spent - duration}, new long[] {spent})
            .totalCost(objective);
  }

  private String clock(long time) {
    return isLog
        ? "day %d, %tT".formatted(time / 86_400 + 1, LocalTime.ofSecondOfDay(time % 86_400))
        : "tick " + time;
  }
}
