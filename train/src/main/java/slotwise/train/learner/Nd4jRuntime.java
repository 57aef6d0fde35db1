package slotwise.train.learner;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import org.bytedeco.javacpp.Loader;
import org.deeplearning4j.util.CrashReportingUtil;
import org.nd4j.common.config.ND4JClassLoading;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;
import slotwise.env.FileErrors;
import slotwise.env.InputException;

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

  /** JavaCPP unpacks ND4J's native code under a file lock, and fails obscurely if it gets none. */
  public static synchronized void checkCache() {
    if (started) {
      return;
    }
    try {
      Path cache = Loader.getCacheDir().toPath();
      if (Files.isWritable(cache)) {
        try (var probe =
            FileChannel.open(
                cache.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
          var unused = probe.tryLock(); // It throws only if there are no locks at all.
        }
      }
    } catch (IOException e) {
      throw new InputException(
          "Training unpacks native code into a cache, by default ~/.javacpp, which needs file locks (%s). Name a folder on a local disk, as in SLOTWISE_OPTS=-Dorg.bytedeco.javacpp.cachedir=$TMPDIR/javacpp"
              .formatted(FileErrors.reason(e)));
    }
  }

  /** Starts on CUDA or on the CPU, unless ND4J is running already. */
  public static synchronized void start(boolean cuda) {
    if (started) {
      return;
    }
    checkCache();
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
