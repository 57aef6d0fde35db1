package slotwise.env.observe;

import java.util.List;
import slotwise.env.InputException;

/** Copies what the plain layout's observer writes, and adds an {@link ExtendedLayout}'s extras. */
final class ExtendedObserver<S> implements Observer<S> {
  private final ExtendedLayout<S> layout;
  private final Observer<S> plain;
  private final Observations seen = new Observations();
  private final List<Features<S>> features;
  private final double[][] values;
  private final int plainInputs;
  private final int width;
  private final int slots;
  private final boolean isImage;

  /** By cell of the plain image, its cell in the wider one. */
  private final int[] cells;

  private final int firstExtraCell;
  private final float[] ofSlot;

  ExtendedObserver(ExtendedLayout<S> layout) {
    this.layout = layout;
    plain = layout.plain().newObserverByColumns();
    features = layout.extras().stream().map(ExtraInputs::newFeatures).toList();
    values =
        layout.extras().stream().map(extra -> new double[extra.width()]).toArray(double[][]::new);
    plainInputs = layout.plain().inputs();
    width = layout.width();
    slots = layout.slots();
    isImage = layout.grid() != null;
    cells = layout.placesOfInputs(0);
    firstExtraCell = layout.inputs() - slots * width;
    ofSlot = new float[width];
  }

  @Override
  public boolean observe(S state, Observations out) {
    seen.clear();
    seen.describeTo(out.quantities());
    if (!plain.observe(state, seen)) {
      return false;
    }
    for (int i = 0; i < values.length; i++) {
      features.get(i).beginDecision(state);
    }
    for (int score = 0; score < seen.scores(); score++) {
      out.addAction(seen.actions()[score]);
    }
    if (isImage) {
      addImage(state, out);
    } else {
      addRows(state, out);
    }
    return true;
  }

  private void addRows(S state, Observations out) {
    for (int row = 0; row < seen.rows(); row++) {
      int at = out.addFeatureRow(plainInputs + width);
      System.arraycopy(seen.features(), row * plainInputs, out.features(), at, plainInputs);
      describe(state, seen.actions()[row], out.features(), at + plainInputs);
    }
  }

  /** The columns go input by input, so that further inputs leave the earlier ones in place. */
  private void addImage(S state, Observations out) {
    int corners = seen.firstCorner()[1];
    out.beginImage(corners + slots * width);
    for (int i = 0; i < corners; i++) {
      out.addCorner(cells[seen.cells()[i]], seen.weights()[i]);
    }
    for (int slot = 0; slot < slots; slot++) {
      describe(state, slot, ofSlot, 0);
      for (int i = 0; i < width; i++) {
        if (ofSlot[i] != 0) {
          out.addCorner(firstExtraCell + i * slots + slot, ofSlot[i]);
        }
      }
    }
    out.endImage();
  }

  private void describe(S state, int action, float[] row, int at) {
    for (int i = 0; i < values.length; i++) {
      double[] own = values[i];
      features.get(i).describe(state, action, own);
      for (int k = 0; k < own.length; k++) {
        float value = (float) own[k];
        if (!Float.isFinite(value)) {
          throw new InputException(
              "%s gave the network %s. A feature must be a finite number."
                  .formatted(layout.extras().get(i), own[k]));
        }
        row[at++] = value;
        own[k] = 0;
      }
    }
  }
}
