package slotwise.train.learner;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import org.deeplearning4j.util.CrashReportingUtil;
import org.nd4j.common.config.ND4JClassLoading;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** Starts ND4J, once in a process, on the backend that was chosen and no other. */
public final class Nd4jRuntime {
  private static final ClassLoader LOADER = Nd4jRuntime.class.getClassLoader();
  private static boolean started;

  private Nd4jRuntime() {}

  public static String version() throws IOException {
    try (InputStream in =
        Objects.requireNonNull(
            LOADER.getResourceAsStream("META-INF/maven/org.nd4j/nd4j-api/pom.properties"))) {
      var properties = new java.util.Properties();
      properties.load(in);
      return properties.getProperty("version");
    }
  }

  public static boolean hasCudaBackend() {
    return LOADER.getResource("nd4j-jcublas.properties") != null;
  }

  /** Starts on CUDA or on the CPU, unless ND4J is running already. */
  public static synchronized void start(boolean cuda) {
    if (started) {
      return;
    }
    started = true;
    // DL4J logs through SLF4J, which would otherwise print a warning in a program with no logger.
    System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
    ND4JClassLoading.setNd4jClassloader(new OneBackend(cuda));
    // Rollouts already use every core, and ND4J's results vary with its own thread count.
    Nd4j.getEnvironment().setMaxThreads(1);
    Nd4j.getEnvironment().setMaxMasterThreads(1);
    if (!cuda) {
      Nd4j.factory().blas().setMaxThreads(1);
      NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
    }
    Nd4j.getMemoryManager().togglePeriodicGc(false);
    CrashReportingUtil.crashDumpsEnabled(false);
  }

  /** Left alone, ND4J tries CUDA first, and falls back to the CPU with a stack trace. */
  private static final class OneBackend extends ClassLoader {
    private final boolean cuda;

    OneBackend(boolean cuda) {
      super(LOADER);
      this.cuda = cuda;
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      List<URL> found = Collections.list(super.getResources(name));
      if (name.equals("META-INF/services/org.nd4j.linalg.factory.Nd4jBackend")) {
        found.removeIf(url -> url.getPath().matches(".*/nd4j-cuda[^/]*\\.jar!/.*") != cuda);
      }
      return Collections.enumeration(found);
    }
  }
}
