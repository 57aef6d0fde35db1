package slotwise.train.cuda;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observations;

/** Keeps images on the card as corners, and draws a chunk of them when it is needed. */
final class DeviceImages implements DeviceInputs {
  private static final int THREADS = 256;
  private static final int ARGUMENTS = 7;

  private final CudaStream stream;
  private final ImageGrid grid;
  private final long kernel;
  private final DeviceRows firstCorner;
  private final DeviceRows cells;
  private final DeviceRows weights;
  private final DeviceRows blockStart;
  private final DeviceRows pixels;
  private final Memory arguments = new Memory((long) Long.BYTES * ARGUMENTS);

  DeviceImages(CudaStream stream, ImageGrid grid, long kernel, int chunkRows) {
    this.stream = stream;
    this.grid = grid;
    this.kernel = kernel;
    firstCorner = new DeviceRows(stream, 1);
    cells = new DeviceRows(stream, 1);
    weights = new DeviceRows(stream, 1);
    pixels = new DeviceRows(stream, grid.cells(), chunkRows);
    blockStart = new DeviceRows(stream, 1);
    blockStart.upload(
        IntStream.range(0, grid.columns()).map(grid::blockStart).toArray(), 0, grid.columns());
  }

  /** Compiles the drawing kernel for this card, and returns its handle. */
  static long compileKernel(CudaContext context, Card card) {
    Nvrtc nvrtc = CudaLibraries.nvrtc();
    IntConsumer check =
        status -> {
          if (status != 0) {
            throw new CudaException(
                "NVRTC cannot compile for "
                    + card
                    + ": "
                    + nvrtc.nvrtcGetErrorString(status)
                    + ".");
          }
        };
    long[] program = new long[1];
    long[] size = new long[1];
    check.accept(nvrtc.nvrtcCreateProgram(program, kernelSource(), "draw.cu", 0, 0, 0));
    check.accept(
        nvrtc.nvrtcCompileProgram(
            program[0], 1, new String[] {"--gpu-architecture=sm_" + card.capability()}));
    check.accept(nvrtc.nvrtcGetCUBINSize(program[0], size));
    byte[] cubin = new byte[(int) size[0]];
    check.accept(nvrtc.nvrtcGetCUBIN(program[0], cubin));
    check.accept(nvrtc.nvrtcDestroyProgram(program));
    long module = context.create(out -> context.driver.cuModuleLoadData(out, cubin));
    return context.create(out -> context.driver.cuModuleGetFunction(out, module, "draw"));
  }

  private static String kernelSource() {
    try (InputStream in =
        Objects.requireNonNull(DeviceImages.class.getResourceAsStream("draw.cu"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void upload(Observations batch, int fromRow) {
    int[] first = batch.firstCorner();
    firstCorner.upload(first, fromRow, batch.rows() + 1);
    cells.upload(batch.cells(), first[fromRow], first[batch.rows()]);
    weights.upload(batch.weights(), first[fromRow], first[batch.rows()]);
  }

  @Override
  public Matmul.Matrix dense(int from, int to) {
    // Each argument gets 8 bytes. An int is read from the first 4, which hold it on any CUDA host.
    long[] values = {
      firstCorner.at(from),
      cells.at(0),
      weights.at(0),
      blockStart.at(0),
      pixels.at(0),
      grid.rows(),
      grid.columns()
    };
    arguments.write(0, values, 0, ARGUMENTS);
    long[] addresses = new long[ARGUMENTS];
    Arrays.setAll(addresses, i -> Pointer.nativeValue(arguments) + (long) Long.BYTES * i);
    stream.context.check(
        stream.context.driver.cuLaunchKernel(
            kernel, to - from, 1, 1, THREADS, 1, 1, 0, stream.handle, addresses, 0));
    return pixels.matrix(0, to - from);
  }
}
