package slotwise.env;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RadixSortTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 100, 5_000})
  void agreesWithTheLibrarysStableSort(int size) {
    var random = new Random(size);
    long[] keys = random.longs(size).map(key -> key >> random.nextInt(Long.SIZE)).toArray();
    double[] values =
        random.doubles(size).map(x -> Math.rint(Math.tan(7 * x) * 100) / 10).toArray();

    assertThat(RadixSort.order(keys))
        .isEqualTo(
            IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingLong(i -> keys[i]))
                .mapToInt(i -> i)
                .toArray());
    assertThat(RadixSort.sorted(values)).isEqualTo(Arrays.stream(values).sorted().toArray());
  }

  @Test
  void groupsRiseByKeyAndKeepTheirOrder() {
    long[] keys = {7, -1, 7, 3, -1};

    assertThat(RadixSort.groups(keys.length, i -> keys[i]))
        .containsExactly(new int[] {1, 4}, new int[] {3}, new int[] {0, 2});
  }
}
