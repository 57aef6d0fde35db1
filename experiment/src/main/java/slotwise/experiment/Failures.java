package slotwise.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import slotwise.env.InputException;
import slotwise.train.cuda.CudaException;
import slotwise.train.learner.DivergedException;

/** Tells the failures that users can act on from bugs. */
public final class Failures {
  private Failures() {}

  /** Whether the failure's message was written for users. Any other failure is a bug. */
  public static boolean isExplained(Throwable failure) {
    return failure instanceof InputException
        || failure instanceof DivergedException
        || failure instanceof CudaException
        || failure instanceof UncheckedIOException
        || failure instanceof IOException;
  }
}
