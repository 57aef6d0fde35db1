package slotwise.train.cuda;

import java.util.Collections;
import org.jspecify.annotations.Nullable;
import slotwise.agent.network.Architecture;
import slotwise.env.observe.ImageGrid;
import slotwise.train.engine.Device;
import slotwise.train.engine.Engine;
import slotwise.train.learner.Learner;

/**
 * A card that ND4J has no code for, through CUDA 13's cuBLASLt. Only the network's passes run on
 * it: the learner's updater stays on ND4J's CPU backend.
 */
public final class CublasDevice implements Device {
  private static final int CHUNK_WORDS = 1 << 26;

  private final Learner learner;
  private final @Nullable ImageGrid grid;
  private final CudaContext context = new CudaContext();
  private final CublasLt cublas = CudaLibraries.cublasLt();
  private final long[] handle = new long[1];
  private final long drawKernel;
  private final DeviceParameters parameters;

  public CublasDevice(Card card, Learner learner, @Nullable ImageGrid grid) {
    this.learner = learner;
    this.grid = grid;
    Matmul.check(cublas, cublas.cublasLtCreate(handle));
    drawKernel = grid == null ? 0 : DeviceImages.compileKernel(context, card);
    parameters = new DeviceParameters(new CudaStream(context), learner.architecture());
  }

  /** Several streams of this many keep the card busy while their threads simulate. */
  @Override
  public int lockstepEpisodes() {
    return 1024;
  }

  @Override
  public int maxShards() {
    return 8;
  }

  @Override
  public void refresh() {
    context.enter();
    parameters.upload(learner.parameters());
  }

  @Override
  public Engine newEngine() {
    context.enter();
    Architecture architecture = learner.architecture();
    int widest = Math.max(architecture.inputs(), Collections.max(architecture.hidden()));
    int chunkRows = Math.min(1 << 16, Integer.highestOneBit(CHUNK_WORDS / widest));
    var stream = new CudaStream(context);
    DeviceInputs inputs =
        grid == null
            ? new DeviceInputs.Features(stream, architecture.inputs())
            : new DeviceImages(stream, grid, drawKernel, chunkRows);
    return new CublasEngine(
        architecture, chunkRows, stream, new Matmul(cublas, handle[0], stream), inputs, parameters);
  }

  @Override
  public void close() {
    context.enter();
    Matmul.check(cublas, cublas.cublasLtDestroy(handle[0]));
    context.close();
  }
}
