package slotwise.env.observe;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The shape of an image: rows of time, and columns in blocks that stand side by side. */
public final class ImageGrid {
  private final int rows;
  private final int[] blockStart;

  public ImageGrid(int rows, int[] blockWidths) {
    this.rows = rows;
    blockStart = new int[Arrays.stream(blockWidths).sum()];
    int start = 0;
    for (int width : blockWidths) {
      Arrays.fill(blockStart, start, start + width, start);
      start += width;
    }
  }

  private ImageGrid(int[] blockStart, int rows) {
    this.rows = rows;
    this.blockStart = blockStart;
  }

  /** This image with more columns on its right, each a block of its own. */
  ImageGrid withColumns(int more) {
    IntStream added = IntStream.range(columns(), columns() + more);
    return new ImageGrid(IntStream.concat(Arrays.stream(blockStart), added).toArray(), rows);
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return blockStart.length;
  }

  /** Cells are numbered row by row. */
  public int cells() {
    return rows * blockStart.length;
  }

  /** The first column of the block that holds this column. */
  public int blockStart(int column) {
    return blockStart[column];
  }

  /** Writes the pixels of one compact image into {@code pixels}, starting at {@code offset}. */
  public void draw(Observations images, int image, float[] pixels, int offset) {
    Arrays.fill(pixels, offset, offset + cells(), 0f);
    for (int i = images.firstCorner()[image]; i < images.firstCorner()[image + 1]; i++) {
      int lastRow = images.cells()[i] / columns();
      int lastColumn = images.cells()[i] % columns();
      float weight = images.weights()[i];
      // Down the columns, since the JIT's set-up for a loop along a row outweighs so few pixels.
      for (int column = blockStart[lastColumn]; column <= lastColumn; column++) {
        for (int row = 0, at = offset + column; row <= lastRow; row++, at += columns()) {
          pixels[at] += weight;
        }
      }
    }
  }
}
