package slotwise.train;

import java.util.List;
import slotwise.agent.network.Architecture;
import slotwise.env.InputException;
import slotwise.env.observe.Layout;
import slotwise.train.cuda.Card;
import slotwise.train.cuda.CublasDevice;
import slotwise.train.cuda.CudaException;
import slotwise.train.cuda.CudaLibraries;
import slotwise.train.engine.CpuDevice;
import slotwise.train.engine.Device;
import slotwise.train.engine.Nd4jDevice;
import slotwise.train.learner.Nd4jRuntime;

/**
 * Where to train, decided before any work starts.
 *
 * @param description the hardware, the route to it, and any reason, to end a sentence
 */
public record DeviceChoice(Route route, String description, Device.Factory devices) {
  /** What the user asked for. */
  public enum Request {
    AUTO,
    CPU,
    CUDA
  }

  /** How the network's passes reach the hardware. */
  public enum Route {
    CPU,
    ND4J_CUDA,
    CUBLAS
  }

  /** Dense multiply-adds for a row. It lies between the sizes measured in docs/results.md. */
  private static final int GPU_PAYS_FROM = 50_000;

  private static final int OLDEST_ND4J_CAPABILITY = 37;
  private static final int FIRST_CUBLAS_CAPABILITY = 90;

  /**
   * Never falls back from a GPU that was asked for: it throws an {@link InputException} instead.
   */
  public static DeviceChoice of(Request request, Layout<?> layout, List<Integer> hidden) {
    if (request == Request.CPU) {
      return cpu(".");
    }
    var architecture = Architecture.of(layout, hidden);
    int denseWork =
        architecture.parameters() - (layout.grid() == null ? 0 : architecture.weightOffset(1));
    if (request == Request.AUTO && denseWork < GPU_PAYS_FROM) {
      return cpu(", which suits a network this small.");
    }
    try {
      return gpu(Card.find());
    } catch (CudaException e) {
      if (request == Request.CUDA) {
        throw new InputException("--device cuda cannot run: " + e.getMessage());
      }
      return cpu(". No GPU can be used: " + e.getMessage());
    }
  }

  private static DeviceChoice cpu(String reason) {
    return new DeviceChoice(Route.CPU, "the CPU" + reason, CpuDevice::new);
  }

  private static DeviceChoice gpu(Card card) {
    Route route = routeTo(card, Nd4jRuntime.hasCudaBackend());
    if (route == Route.CUBLAS) {
      CudaLibraries.requireCuda13();
      return new DeviceChoice(
          route,
          card + " through cuBLAS.",
          (learner, grid) -> new CublasDevice(card, learner, grid));
    }
    CudaLibraries.requireCuda11();
    Nd4jRuntime.start(/* cuda= */ true);
    return new DeviceChoice(route, card + " through ND4J.", Nd4jDevice::new);
  }

  /** ND4J's own check would accept cards that it has no code for. */
  static Route routeTo(Card card, boolean hasNd4jCuda) {
    if (card.capability() >= FIRST_CUBLAS_CAPABILITY) {
      requireDriver(card, 13_000, "13.0 (version 580)");
      return Route.CUBLAS;
    }
    if (card.capability() < OLDEST_ND4J_CAPABILITY) {
      throw new CudaException(card + " is too old: 3.7 is the least that Slotwise supports.");
    }
    requireDriver(card, 11_060, "11.6 (version 510)");
    if (!hasNd4jCuda) {
      throw new CudaException(
          card
              + " needs ND4J's CUDA backend, which this build lacks. Build with 'mvn -Pcuda package'.");
    }
    return Route.ND4J_CUDA;
  }

  private static void requireDriver(Card card, int cuda, String name) {
    if (card.driverCuda() < cuda) {
      throw new CudaException(
          "%s needs a driver for CUDA %s or later, and this one supports %d.%d. Upgrade the NVIDIA driver."
              .formatted(card, name, card.driverCuda() / 1000, card.driverCuda() % 1000 / 10));
    }
  }
}
