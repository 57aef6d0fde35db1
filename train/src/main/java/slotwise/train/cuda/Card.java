package slotwise.train.cuda;

/**
 * The first NVIDIA card that the driver shows.
 *
 * @param capability its compute capability times ten, such as 90 for an H100
 * @param driverCuda the newest CUDA that its driver supports, such as 13000 for 13.0
 */
public record Card(String name, int capability, int driverCuda) {
  /** Throws a {@link CudaException} that says what is missing if there is no usable card. */
  public static Card find() {
    Driver driver = CudaLibraries.driver();
    int status = driver.cuInit(0);
    if (status != 0) {
      throw new CudaException(
          "the NVIDIA driver finds no usable card ("
              + CudaLibraries.errorName(driver, status)
              + "). See what nvidia-smi says.");
    }
    int[] device = new int[1];
    int[] major = new int[1];
    int[] minor = new int[1];
    int[] version = new int[1];
    byte[] name = new byte[256];
    CudaLibraries.check(driver, driver.cuDeviceGet(device, 0));
    CudaLibraries.check(driver, driver.cuDeviceGetName(name, name.length, device[0]));
    CudaLibraries.check(
        driver, driver.cuDeviceGetAttribute(major, Driver.COMPUTE_CAPABILITY_MAJOR, device[0]));
    CudaLibraries.check(
        driver, driver.cuDeviceGetAttribute(minor, Driver.COMPUTE_CAPABILITY_MINOR, device[0]));
    CudaLibraries.check(driver, driver.cuDriverGetVersion(version));
    return new Card(com.sun.jna.Native.toString(name), 10 * major[0] + minor[0], version[0]);
  }

  @Override
  public String toString() {
    return name + " (compute capability " + capability / 10 + "." + capability % 10 + ")";
  }
}
