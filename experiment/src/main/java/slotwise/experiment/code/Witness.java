package slotwise.experiment.code;

import java.util.function.Supplier;
import slotwise.env.InputException;

/**
 * One thread's instance of a cost or of features, and a second one that is asked only now and then.
 * Their answers differ if the class remembers earlier calls or draws random numbers, which would
 * make results depend on the number of threads and on pauses.
 */
final class Witness<T> {
  /** It is prime, so that it falls in step with no pattern of calls. */
  private static final int EVERY = 251;

  final T usual;
  final T second;
  private int untilNext = EVERY;

  Witness(Supplier<? extends T> instances) {
    usual = instances.get();
    second = instances.get();
  }

  /** Counts a call, and says whether the second instance is to be asked too. */
  boolean isDue() {
    if (--untilNext > 0) {
      return false;
    }
    untilNext = EVERY;
    return true;
  }

  static InputException disagreement(UserCode code, String method) {
    return code.wrongAnswer(
        method,
        "gave two answers for the same arguments. It must not remember earlier calls or draw random numbers, since it serves many episodes at once.");
  }
}
