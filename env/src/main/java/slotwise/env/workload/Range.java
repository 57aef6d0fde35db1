package slotwise.env.workload;

import java.util.random.RandomGenerator;

/** Whole numbers from min to max, both included, all equally likely. */
public record Range(int min, int max) {
  int draw(RandomGenerator random) {
    return min + random.nextInt(max - min + 1);
  }

  double mean() {
    return (min + (double) max) / 2;
  }
}
