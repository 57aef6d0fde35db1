package slotwise.env.observe;

import slotwise.env.InputException;

/** Takes what the plain layout's observer writes, and adds an {@link ExtendedLayout}'s extras. */
final class ExtendedObserver<S> implements Observer<S> {
  private final ExtendedLayout<S> layout;
  private final Observer<S> plain;
  private final Observations seen = new Observations();
  private final Features<S>[] features;
  private final double[][] values;
  private final int plainInputs;
  private final int width;
  private final int slots;
  private final boolean isImage;

  /** By cell of the plain image, its cell in the wider one. */
  private final int[] cells;

  private final int firstExtraCell;
  private final float[] ofSlot;

  @SuppressWarnings({"unchecked", "rawtypes"}) // A list would cost a call for each row.
  ExtendedObserver(ExtendedLayout<S> layout) {
    this.layout = layout;
    plain = layout.plain().newObserverByColumns();
    features = layout.extras().stream().map(ExtraInputs::newFeatures).toArray(Features[]::new);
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
    // An image is widened where it lies. Rows must be moved apart, so they are copied.
    if (!plain.observe(state, isImage ? out : seen)) {
      return false;
    }
    for (Features<S> each : features) {
      each.beginDecision(state);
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
      out.addAction(seen.actions()[row]);
      int at = out.addFeatureRow(plainInputs + width);
      System.arraycopy(seen.features(), row * plainInputs, out.features(), at, plainInputs);
      describe(state, seen.actions()[row], out.features(), at + plainInputs);
    }
  }

  /** The columns go input by input, so that further inputs leave the earlier ones in place. */
  private void addImage(S state, Observations out) {
    out.reopenImage(cells, slots * width);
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
      features[i].describe(state, action, own);
      for (int k = 0; k < own.length; k++) {
        row[at++] = finite((float) own[k], i);
        own[k] = 0;
      }
    }
  }

  private float finite(float value, int extra) {
    if (!Float.isFinite(value)) {
      throw new InputException(
          "%s gave the network %s. A feature must be a finite number."
              .formatted(layout.extras().get(extra), value));
    }
    return value;
  }
}
