package slotwise.env.observe;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A layout with further inputs. A row gets them at its end. An image gets them on its right, as one
 * column for each slot and input, whose every pixel holds the value.
 */
public record ExtendedLayout<S>(Layout<S> plain, List<ExtraInputs<S>> extras) implements Layout<S> {
  public ExtendedLayout {
    extras = List.copyOf(extras);
  }

  /** The plain layout itself if there is nothing to add. */
  public static <S> Layout<S> of(Layout<S> plain, List<ExtraInputs<S>> extras) {
    return extras.isEmpty() ? plain : new ExtendedLayout<>(plain, extras);
  }

  /** A linear rule of a plain layout's inputs, followed by the starting weights of these. */
  public static float[] extendedRule(float[] rule, List<? extends ExtraInputs<?>> extras) {
    var weights = FloatBuffer.allocate(rule.length + widthOf(extras)).put(rule);
    extras.forEach(extra -> weights.put(extra.startingWeights()));
    return weights.array();
  }

  private static int widthOf(List<? extends ExtraInputs<?>> extras) {
    return extras.stream().mapToInt(ExtraInputs::width).sum();
  }

  /** How many numbers are added for each action. */
  int width() {
    return widthOf(extras);
  }

  /** An image's last score is for moving on, and each other one is for a slot. */
  int slots() {
    return plain.outputs() - 1;
  }

  @Override
  public int inputs() {
    ImageGrid grid = grid();
    return grid == null ? plain.inputs() + width() : grid.cells();
  }

  @Override
  public int outputs() {
    return plain.outputs();
  }

  @Override
  public @Nullable ImageGrid grid() {
    ImageGrid grid = plain.grid();
    return grid == null ? null : grid.withColumns(slots() * width());
  }

  @Override
  public float[] prior() {
    float[] rule = plain.prior();
    return rule.length == 0 ? rule : extendedRule(rule, extras);
  }

  @Override
  public int mostActions(S state) {
    return plain.mostActions(state);
  }

  @Override
  public Observer<S> newObserver() {
    return new ExtendedObserver<>(this);
  }

  /**
   * For each input of the layout with only the first so many extras, its place among this one's.
   */
  public int[] placesOfInputs(int firstExtras) {
    int inputs = of(plain, extras.subList(0, firstExtras)).inputs();
    ImageGrid grid = grid();
    int columns = grid == null ? inputs : inputs / grid.rows();
    int stride = grid == null ? 0 : grid.columns();
    return IntStream.range(0, inputs)
        .map(input -> input / columns * stride + input % columns)
        .toArray();
  }
}
