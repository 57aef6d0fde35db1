package slotwise.train.cuda;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.util.List;

/** Loads NVIDIA's libraries: from the system's library path, or those that ND4J brings. */
public final class CudaLibraries {
  private static final String TOOLKIT_HINT =
      "Install CUDA 13, and put its libraries on "
          + (Platform.isWindows() ? "PATH." : "LD_LIBRARY_PATH.");

  private CudaLibraries() {}

  /** Throws a {@link CudaException} that names the first library the cuBLAS engine lacks. */
  public static void requireCuda13() {
    cublasLt();
    nvrtc();
  }

  /** Throws a {@link CudaException} that names the cause if ND4J's CUDA libraries do not load. */
  public static void requireCuda11() {
    try {
      for (String library : List.of("cudart", "cublas", "cusolver")) {
        org.bytedeco.javacpp.Loader.load(Class.forName("org.bytedeco.cuda.global." + library));
      }
      int[] cards = new int[1];
      Object status =
          Class.forName("org.bytedeco.cuda.global.cudart")
              .getMethod("cudaGetDeviceCount", int[].class)
              .invoke(null, cards);
      if (cards[0] < 1) {
        throw new CudaException(
            "CUDA 11.6's runtime finds no card (error " + status + "). See what nvidia-smi says.");
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new CudaException(
          "CUDA 11.6's libraries do not load (" + e + "). Build again with 'mvn -Pcuda package'.");
    }
  }

  static Driver driver() {
    return load(Driver.class, "libcuda.so.1", "nvcuda", "Install the NVIDIA driver.");
  }

  static CublasLt cublasLt() {
    return load(CublasLt.class, "libcublasLt.so.13", "cublasLt64_13", TOOLKIT_HINT);
  }

  static Nvrtc nvrtc() {
    return load(Nvrtc.class, "libnvrtc.so.13", "nvrtc64_130_0", TOOLKIT_HINT);
  }

  static void check(Driver driver, int status) {
    if (status == Driver.OUT_OF_MEMORY) {
      throw new CudaException(
          "The GPU is out of memory. Lower train.batchJobs, train.rollouts or --threads.");
    }
    if (status != 0) {
      throw new CudaException("The CUDA driver failed with " + errorName(driver, status) + ".");
    }
  }

  static String errorName(Driver driver, int status) {
    var name = new Pointer[1];
    return driver.cuGetErrorName(status, name) == 0 ? name[0].getString(0) : "error " + status;
  }

  private static <T extends Library> T load(
      Class<T> type, String linuxName, String windowsName, String wayOut) {
    String name = Platform.isWindows() ? windowsName : linuxName;
    try {
      return Native.load(name, type);
    } catch (UnsatisfiedLinkError e) {
      throw new CudaException(name + " cannot be loaded. " + wayOut);
    }
  }
}
