package slotwise.env.observe;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A reusable batch of network inputs in flat arrays. Rows are feature vectors or compact images.
 *
 * <p>A compact image is a list of <em>corners</em>. A corner adds its weight to each pixel of the
 * rectangle that runs from the top left of its {@link ImageGrid} block to its cell.
 *
 * <p>Accessors return the backing arrays, which are replaced when the batch grows.
 */
public final class Observations {
  /** Stands in {@link #actions()} for a score that must not be chosen. */
  public static final int MASKED = -2;

  private int rows;
  private float[] features = new float[0];
  private int corners;
  private int[] firstCorner = new int[1];
  private int[] cells = new int[0];
  private float[] weights = new float[0];
  private int scores;
  private int[] actions = new int[0];

  private @Nullable Quantities quantities;

  /** Has observers also give the quantities behind their rows, which is slow, or with null stop. */
  public void describeTo(@Nullable Quantities table) {
    quantities = table;
  }

  /** Null unless they are wanted. */
  public @Nullable Quantities quantities() {
    return quantities;
  }

  public void clear() {
    rows = 0;
    corners = 0;
    scores = 0;
  }

  /** Appends a feature row and returns its offset in {@link #features()}. */
  public int addFeatureRow(int width) {
    int offset = rows++ * width;
    if (offset + width > features.length) {
      features = Arrays.copyOf(features, grown(offset + width));
    }
    return offset;
  }

  /**
   * Appends an action's row, begun with what it shares with others. Returns where the rest goes.
   */
  public int addRow(int action, float[] shared, int width) {
    addAction(action);
    int row = addFeatureRow(width);
    System.arraycopy(shared, 0, features, row, shared.length);
    return row + shared.length;
  }

  /** Makes room for an image, so that {@link #addCorner} need not check. */
  public void beginImage(int mostCorners) {
    if (corners + mostCorners > cells.length) {
      cells = Arrays.copyOf(cells, grown(corners + mostCorners));
      weights = Arrays.copyOf(weights, cells.length);
    }
    if (rows + 2 > firstCorner.length) {
      firstCorner = Arrays.copyOf(firstCorner, grown(rows + 2));
    }
  }

  /** Adds to the image begun last. No image has two corners at one cell. */
  public void addCorner(int cell, float weight) {
    cells[corners] = cell;
    weights[corners++] = weight;
  }

  public void endImage() {
    firstCorner[++rows] = corners;
  }

  /** Moves each corner of the last image to another cell, and lets more be added to it. */
  void reopenImage(int[] newCells, int moreCorners) {
    for (int i = firstCorner[--rows]; i < corners; i++) {
      cells[i] = newCells[cells[i]];
    }
    beginImage(moreCorners);
  }

  /** Names the action behind the next score. */
  public void addAction(int action) {
    if (scores == actions.length) {
      actions = Arrays.copyOf(actions, grown(scores + 1));
    }
    actions[scores++] = action;
  }

  /** Names the actions behind the next scores. */
  public void addActions(int[] more) {
    if (scores + more.length > actions.length) {
      actions = Arrays.copyOf(actions, grown(scores + more.length));
    }
    System.arraycopy(more, 0, actions, scores, more.length);
    scores += more.length;
  }

  public int rows() {
    return rows;
  }

  public int scores() {
    return scores;
  }

  public float[] features() {
    return features;
  }

  /** Image {@code i} owns the corners from entry {@code i} up to entry {@code i + 1}. */
  public int[] firstCorner() {
    return firstCorner;
  }

  public int[] cells() {
    return cells;
  }

  public float[] weights() {
    return weights;
  }

  public int[] actions() {
    return actions;
  }

  /** The length to give a batch's array that must hold {@code needed} entries. */
  public static int grown(int needed) {
    return Math.addExact(needed, needed / 2 + 64);
  }
}
