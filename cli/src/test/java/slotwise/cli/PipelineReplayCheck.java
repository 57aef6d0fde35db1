package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds every step of a replay of pipelines without branches to the file that --schedule wrote. */
final class PipelineReplayCheck {
  private static final Pattern DEED =
      Pattern.compile(
          "(\\S+) (?:holds (\\d+) requests? back|(?:drops (\\d+) requests?)?(?: and )?(?:runs (\\d+) of (\\d+))?)\\. .*");

  /** A request's time in one stage's queue, which ends when it is run or dropped. */
  private record Wait(String stage, long from, long to, boolean dropped) {}

  /** A request that was missed, when it was dropped or just after its deadline. */
  private record Miss(long time, boolean byDeadline) {}

  private final String policy;
  private final List<Wait> waits = new ArrayList<>();
  private final List<Miss> misses = new ArrayList<>();
  private final Map<String, Long> arrivals = new HashMap<>();

  PipelineReplayCheck(Path schedule, String policy, String episode, Map<String, Long> slas)
      throws IOException {
    this.policy = policy;
    Map<String, Long> ready = new HashMap<>();
    Map<String, Miss> byRequest = new HashMap<>();
    for (String row : Files.readAllLines(schedule)) {
      String[] cells = row.split(",", -1);
      if (cells[0].equals(policy) && cells[1].equals(episode)) {
        String request = cells[2];
        long arrival = Long.parseLong(cells[4]);
        long finish = Long.parseLong(cells[6]);
        long deadline = arrival + slas.get(cells[7]);
        boolean dropped = cells[5].isEmpty();
        long left = dropped ? finish : Long.parseLong(cells[5]);
        waits.add(new Wait(cells[8], ready.getOrDefault(request, arrival), left, dropped));
        ready.put(request, finish);
        arrivals.put(request, arrival);
        if (dropped || finish > deadline) {
          byRequest.put(request, new Miss(Math.min(finish, deadline), finish > deadline));
        }
      }
    }
    misses.addAll(byRequest.values());
  }

  /** Returns the steps at which the policy drops requests. */
  List<Integer> assertTrue(List<ShownStep> steps, int side, String firstRequest) {
    long first = arrivals.get(firstRequest);
    List<Integer> drops = new ArrayList<>();
    Map<String, Integer> takenNow = new HashMap<>();
    int droppedNow = 0;
    for (int step = 0; step < steps.size(); step++) {
      long time = steps.get(step).time();
      ShownStep.Pane pane = steps.get(step).panes().get(side);
      String where = "step %d of %s: %s".formatted(step + 1, policy, pane.caption());
      pane.queues()
          .forEach(
              (stage, shown) ->
                  assertThat(shown + takenNow.getOrDefault(stage, 0))
                      .as(where)
                      .isEqualTo(
                          count(
                              one ->
                                  one.stage.equals(stage) && one.from <= time && one.to >= time)));

      Matcher said = DEED.matcher(pane.caption());
      if (said.matches()) {
        int dropped = number(said, 3);
        int queued = pane.queues().get(said.group(1));
        if (dropped == 0 || said.group(4) != null) {
          assertThat(number(said, 2) + number(said, 5) + dropped).as(where).isEqualTo(queued);
        }
        takenNow.merge(said.group(1), dropped + number(said, 4), Integer::sum);
        droppedNow += dropped;
        if (dropped > 0) {
          drops.add(step + 1);
        }
      } else {
        assertThat(pane.caption()).isEqualTo("No decision at this step.");
      }

      if (step + 1 < steps.size() && steps.get(step + 1).time() > time) {
        assertThat(takenNow.values().stream().mapToInt(taken -> taken).sum())
            .as(where)
            .isEqualTo(count(one -> one.to == time));
        assertThat(droppedNow).as(where).isEqualTo(count(one -> one.to == time && one.dropped));
        assertThat(ShownStep.numbersIn(pane.tally().get(0)))
            .as(where)
            .containsExactly((double) missed(first, time));
        takenNow.clear();
        droppedNow = 0;
      }
    }
    return drops;
  }

  private long missed(long from, long to) {
    return misses.stream()
        .filter(miss -> miss.time >= from && (miss.byDeadline ? miss.time < to : miss.time <= to))
        .count();
  }

  private int count(Predicate<Wait> counted) {
    return (int) waits.stream().filter(counted).count();
  }

  private static int number(Matcher said, int group) {
    return Integer.parseInt(Objects.requireNonNullElse(said.group(group), "0"));
  }
}
