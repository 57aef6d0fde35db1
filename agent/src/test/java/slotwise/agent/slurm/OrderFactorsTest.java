package slotwise.agent.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OrderFactorsTest {
  @Test
  void factorsFallAlongAnyOrderWhateverJobsHadBefore() {
    var random = new Random(1);
    Map<Long, Long> factors = Map.of();
    for (int round = 0; round < 300; round++) {
      List<Long> order = new ArrayList<>(factors.keySet());
      // Newcomers at the front use up the room there.
      order.add(round % 3 == 0 ? random.nextInt(order.size() + 1) : 0, (long) round);
      Collections.swap(order, random.nextInt(order.size()), random.nextInt(order.size()));
      order = order.subList(0, Math.min(QueueOrder.DEPTH, order.size()));

      factors = OrderFactors.of(order, factors);

      assertThat(order.stream().map(factors::get).toList())
          .doesNotHaveDuplicates()
          .isSortedAccordingTo(Comparator.reverseOrder())
          .allMatch(factor -> OrderFactors.isOurs(factor) && factor < Integer.MAX_VALUE - 2);
    }
  }

  @Test
  void onlyTheJobsThatMovedOrArrivedAreChanged() {
    Map<Long, Long> before = OrderFactors.of(List.of(1L, 2L, 3L, 4L, 5L), Map.of(3L, 250_000L));

    Map<Long, Long> after = OrderFactors.of(List.of(5L, 2L, 6L, 3L, 4L), before);

    after.entrySet().removeAll(before.entrySet());
    assertThat(after).containsOnlyKeys(5L, 6L);
  }
}
