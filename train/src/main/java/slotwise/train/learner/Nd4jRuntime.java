package slotwise.train.learner;

import org.nd4j.linalg.factory.Nd4j;

/** Starts ND4J with the settings that training relies on. */
public final class Nd4jRuntime {
  private Nd4jRuntime() {}

  /**
   * Each native call stays on its calling thread. Rollouts already use every core, and ND4J's
   * results vary with its own thread count.
   */
  public static void start() {
    Nd4j.getEnvironment().setMaxThreads(1);
    Nd4j.getEnvironment().setMaxMasterThreads(1);
    Nd4j.factory().blas().setMaxThreads(1);
    org.nd4j.nativeblas.NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
    Nd4j.getMemoryManager().togglePeriodicGc(false);
  }
}
