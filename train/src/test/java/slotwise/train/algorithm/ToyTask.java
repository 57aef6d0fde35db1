package slotwise.train.algorithm;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import slotwise.env.Environment;
import slotwise.env.Seeds;
import slotwise.env.Workloads;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observer;
import slotwise.train.rollout.TrainingTask;

/** Ten times over, pick the cheaper of two prices. At random a pick costs 1/2, and at best 1/3. */
final class ToyTask {
  private static final int PICKS = 10;

  private ToyTask() {}

  static TrainingTask<float[], Long> of(float... prior) {
    return new TrainingTask<>(
        Prices::new,
        new PriceLayout(prior),
        new PriceSeeds(),
        () -> (prices, random) -> prices[0] < prices[1] ? 0 : 1);
  }

  private static final class Prices implements Environment<float[], Long> {
    private final float[] prices = new float[2];
    private RandomGenerator random = new SplittableRandom(0);
    private long picks;

    @Override
    public void reset(Long seed) {
      random = new SplittableRandom(seed);
      picks = 0;
      drawPrices();
    }

    private void drawPrices() {
      prices[0] = random.nextFloat();
      prices[1] = random.nextFloat();
    }

    @Override
    public float[] state() {
      return prices;
    }

    @Override
    public double step(int action) {
      double price = prices[action];
      picks++;
      drawPrices();
      return -price;
    }

    @Override
    public void skipIdleTicks() {}

    @Override
    public boolean done() {
      return picks == PICKS;
    }

    @Override
    public long now() {
      return picks;
    }

    @Override
    public long steps() {
      return picks;
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record PriceLayout(float[] prior) implements Layout<float[]> {
    @Override
    public int inputs() {
      return 1;
    }

    @Override
    public int outputs() {
      return 1;
    }

    @Override
    public @Nullable ImageGrid grid() {
      return null;
    }

    @Override
    public Observer<float[]> newObserver() {
      return (prices, out) -> {
        for (int action = 0; action < prices.length; action++) {
          out.addRow(action, new float[] {prices[action]}, 1);
        }
        return true;
      };
    }
  }

  private static final class PriceSeeds implements Workloads<Long> {
    @Override
    public Long training(long seed, int round, int index) {
      return Seeds.stream(seed, Seeds.Purpose.TRAINING_JOBS, round, index).nextLong();
    }

    @Override
    public List<Long> validation() {
      return LongStream.range(0, 200).boxed().toList();
    }

    @Override
    public List<Long> test() {
      return List.of();
    }

    @Override
    public int jobsIn(Long seed) {
      return PICKS;
    }

    @Override
    public String fingerprint() {
      return "prices";
    }

    @Override
    public List<Long> tuning(int jobs) {
      return List.of();
    }
  }
}
