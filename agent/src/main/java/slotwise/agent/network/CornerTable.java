package slotwise.agent.network;

import java.util.Arrays;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observations;

/**
 * The first layer of an image network as a summed-area table, which works from corners instead of
 * pixels. A cell's row holds, for each unit, the sum of the weights under the rectangle that ends
 * at that cell, so an image costs one row for each corner. The gradient is the same in reverse. A
 * table is used for one or the other.
 */
public final class CornerTable {
  /** Transposing in squares of this side keeps both arrays in the cache. */
  private static final int TRANSPOSE_BLOCK = 32;

  private final Kernels kernels;
  private final ImageGrid grid;
  final int units;
  final int stride;
  final float[] table; // One row for each cell, and a last one of biases.

  public CornerTable(ImageGrid grid, int units) {
    this(Kernels.BEST, grid, units);
  }

  CornerTable(Kernels kernels, ImageGrid grid, int units) {
    this.kernels = kernels;
    this.grid = grid;
    this.units = units;
    int tile = kernels.cornerTile();
    stride = (units + tile - 1) / tile * tile;
    table = new float[Math.multiplyExact(grid.cells() + 1, stride)];
  }

  /** Takes 2-D prefix sums of the first layer's weights, within each block of the image. */
  void load(float[] parameters) {
    transpose(parameters, true);
    for (int row = 0; row < grid.rows(); row++) {
      for (int column = 0; column < grid.columns(); column++) {
        if (column > grid.blockStart(column)) {
          kernels.addWithin(table, at(row, column - 1), at(row, column), stride);
        }
      }
      if (row > 0) {
        kernels.addWithin(table, at(row - 1, 0), at(row, 0), grid.columns() * stride);
      }
    }
  }

  void forward(Observations images, float[] out, int from, int to) {
    kernels.gather(this, images, out, from, to);
  }

  /** An array that can hold the deltas of this many images. */
  public float[] newDeltas(int images) {
    return new float[images * units + Kernels.SLACK];
  }

  /** Adds the gradient of images [from, to), whose pre-activation deltas start at index 0. */
  public void addGradient(Observations images, float[] deltas, int from, int to) {
    kernels.scatter(this, images, deltas, from, to);
  }

  /** Takes suffix sums, writes them as the first layer's gradient, and starts again from zero. */
  public void drainGradient(float[] gradient) {
    for (int row = grid.rows() - 1; row >= 0; row--) {
      if (row > 0) {
        kernels.addWithin(table, at(row, 0), at(row - 1, 0), grid.columns() * stride);
      }
      for (int column = grid.columns() - 1; column > 0; column--) {
        if (column > grid.blockStart(column)) {
          kernels.addWithin(table, at(row, column), at(row, column - 1), stride);
        }
      }
    }
    transpose(gradient, false);
    Arrays.fill(table, 0f);
  }

  private int at(int row, int column) {
    return (row * grid.columns() + column) * stride;
  }

  /** Copies between the table and a flat vector in {@link Architecture}'s order. */
  private void transpose(float[] flat, boolean intoTable) {
    int cells = grid.cells();
    for (int first = 0; first < cells; first += TRANSPOSE_BLOCK) {
      int count = Math.min(TRANSPOSE_BLOCK, cells - first);
      for (int unit = 0; unit < units; unit++) {
        if (intoTable) {
          copy(flat, unit * cells + first, 1, table, first * stride + unit, stride, count);
        } else {
          copy(table, first * stride + unit, stride, flat, unit * cells + first, 1, count);
        }
      }
    }
    if (intoTable) {
      System.arraycopy(flat, cells * units, table, cells * stride, units);
    } else {
      System.arraycopy(table, cells * stride, flat, cells * units, units);
    }
  }

  private static void copy(
      float[] source, int from, int fromStep, float[] target, int to, int toStep, int count) {
    for (int i = 0; i < count; i++) {
      target[to + i * toStep] = source[from + i * fromStep];
    }
  }
}
