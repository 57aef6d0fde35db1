package slotwise.experiment.code;

import java.util.Arrays;
import java.util.function.Supplier;
import slotwise.env.InputException;
import slotwise.env.observe.Features;
import slotwise.env.observe.UserFeatures;

/** A user's features, for one thread. */
public final class CheckedFeatures<S> implements Features<S> {
  private static final String DESCRIBE = "describe";

  private final UserCode code;
  private final Witness<Features<S>> own;
  private final double[] again;
  private boolean asksTwice;

  private CheckedFeatures(UserCode code, Supplier<Features<S>> instances) {
    this.code = code;
    own = new Witness<>(instances);
    int width;
    try {
      width = own.usual.width();
    } catch (Throwable e) {
      throw code.failure("width", e);
    }
    if (width < 1 || width > UserFeatures.MAX_WIDTH) {
      throw code.wrongAnswer(
          "width",
          "returned %d, but must be from 1 to %d.".formatted(width, UserFeatures.MAX_WIDTH));
    }
    again = new double[width];
  }

  /**
   * Compiles features of this state.
   *
   * @param needed the interface to implement, for a message
   */
  @SuppressWarnings("unchecked") // The class is found to describe this state.
  public static <S> UserFeatures<S> of(UserCode code, Class<S> state, String needed) {
    Supplier<?> instances =
        code.instances(Features.class, needed, type -> UserCode.takes(type, DESCRIBE, state));
    Supplier<Features<S>> checked =
        () -> new CheckedFeatures<>(code, (Supplier<Features<S>>) instances);
    return new UserFeatures<>(code.name(), code.sha256(), checked.get().width(), checked);
  }

  @Override
  public int width() {
    return again.length;
  }

  @Override
  public void beginDecision(S state) {
    asksTwice = own.isDue();
    try {
      own.usual.beginDecision(state);
      if (asksTwice) {
        own.second.beginDecision(state);
      }
    } catch (Throwable e) {
      throw code.failure("beginDecision", e);
    }
  }

  @Override
  public void describe(S state, int action, double[] values) {
    ask(own.usual, state, action, values);
    if (asksTwice) {
      Arrays.fill(again, 0);
      ask(own.second, state, action, again);
      if (!Arrays.equals(values, again)) {
        throw Witness.disagreement(code, DESCRIBE);
      }
    }
  }

  private void ask(Features<S> features, S state, int action, double[] values) {
    try {
      features.describe(state, action, values);
    } catch (Throwable e) {
      throw code.failure(DESCRIBE, e);
    }
    for (int i = 0; i < values.length; i++) {
      if (!Float.isFinite((float) values[i])) {
        throw notFinite(i, values[i]);
      }
    }
  }

  private InputException notFinite(int index, double value) {
    return code.wrongAnswer(
        DESCRIBE,
        "set values[%d] to %s, but a feature must be a finite number that a float can hold."
            .formatted(index, value));
  }
}
