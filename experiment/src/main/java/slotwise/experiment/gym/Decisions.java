package slotwise.experiment.gym;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import slotwise.env.Environment;
import slotwise.env.InputException;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/**
 * The decision that each of some environments is at, as arrays of a fixed size. An observation is a
 * matrix: either an image, or one row for each action and then rows of zeros. The buffers are
 * direct and in the machine's byte order, so that native code can share them. Do not write to them.
 */
public final class Decisions {
  private static final long MAX_BYTES = 1L << 30;

  private final @Nullable ImageGrid grid;
  private final boolean isShaded;
  private final int rows;
  private final int columns;
  private final int actions;
  private final FloatBuffer observations;
  private final ByteBuffer masks;

  private final Observations observed = new Observations();
  private final float[] pixels;
  private final float[] zeros;
  private final byte[] mask;
  private final int[] cellsInUse; // By environment, like those below.
  private final int[][] offered; // What each action stands for in the simulator.
  private final int[] offers;

  <S> Decisions(Layout<S> layout, S anyState, int environments) {
    grid = layout.grid();
    isShaded = layout instanceof ImageLayout;
    actions = layout.mostActions(anyState);
    rows = grid == null ? actions : grid.rows();
    columns = grid == null ? layout.inputs() : grid.columns();
    long bytesEach = (long) Float.BYTES * rows * columns;
    if (environments < 1 || environments > MAX_BYTES / bytesEach) {
      throw new InputException(
          "There are %d environments, but with observations of %d by %d numbers there must be from 1 to %d."
              .formatted(environments, rows, columns, MAX_BYTES / bytesEach));
    }
    observations = direct(environments * (int) bytesEach).asFloatBuffer();
    masks = direct(environments * actions);
    pixels = new float[grid == null ? 0 : grid.cells()];
    zeros = new float[rows * columns];
    mask = new byte[actions];
    cellsInUse = new int[environments];
    offered = new int[environments][actions];
    offers = new int[environments];
  }

  static ByteBuffer direct(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** Actions are numbered from 0 to one below this. */
  public int actions() {
    return actions;
  }

  /** Whether every number of an observation is from 0 to 1. */
  public boolean isShaded() {
    return isShaded;
  }

  /** By environment, row and column. */
  public FloatBuffer observations() {
    return observations;
  }

  /** By environment and action: 1 if the action is allowed, or else 0. */
  public ByteBuffer masks() {
    return masks;
  }

  /**
   * Looks at a state, and returns the simulator's action if there is nothing to choose. Otherwise
   * it returns {@link Observations#MASKED}, and the state is this environment's decision.
   */
  <S> int showUnlessForced(int environment, Observer<S> observer, S state) {
    observed.clear();
    if (!observer.observe(state, observed)) {
      return Environment.MOVE_ON;
    }
    int count = observed.scores();
    int allowed = 0;
    for (int action = 0; action < count; action++) {
      offered[environment][action] = observed.actions()[action];
      mask[action] = (byte) (observed.actions()[action] == Observations.MASKED ? 0 : 1);
      allowed += mask[action];
    }
    offers[environment] = count;
    if (allowed == 1) {
      return lastAllowed(environment);
    }
    if (grid == null) {
      show(environment, observed.features(), count * columns, count);
    } else {
      grid.draw(observed, 0, pixels, 0);
      show(environment, pixels, pixels.length, count);
    }
    return Observations.MASKED;
  }

  /** Shows zeros. One action stays allowed, since a softmax over none is not a number. */
  void showEnd(int environment) {
    mask[0] = 1;
    show(environment, zeros, 0, 1);
  }

  private void show(int environment, float[] values, int cells, int maskLength) {
    int first = environment * zeros.length;
    observations.put(first, values, 0, cells);
    if (cellsInUse[environment] > cells) {
      observations.put(first + cells, zeros, 0, cellsInUse[environment] - cells);
    }
    cellsInUse[environment] = cells;
    Arrays.fill(mask, maskLength, actions, (byte) 0);
    masks.put(environment * actions, mask);
  }

  boolean isAction(long action) {
    return action >= 0 && action < actions;
  }

  InputException notAnAction(String who, long action) {
    return new InputException(
        "%s %d, but the actions are numbered from 0 to %d.".formatted(who, action, actions - 1));
  }

  /** The simulator's action. One that is masked counts as the last that is allowed. */
  int inSimulator(int environment, int action) {
    return action < offers[environment] && offered[environment][action] != Observations.MASKED
        ? offered[environment][action]
        : lastAllowed(environment);
  }

  private int lastAllowed(int environment) {
    int action = offers[environment] - 1;
    while (offered[environment][action] == Observations.MASKED) {
      action--;
    }
    return offered[environment][action];
  }
}
