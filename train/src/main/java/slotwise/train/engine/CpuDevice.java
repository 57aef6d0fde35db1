package slotwise.train.engine;

import org.jspecify.annotations.Nullable;
import slotwise.agent.network.Network;
import slotwise.env.observe.ImageGrid;
import slotwise.train.learner.Learner;

/**
 * The CPU: forward passes in Java's vector kernels, and the dense layers' backward pass in ND4J.
 */
public final class CpuDevice implements Device {
  public static final int LOCKSTEP_EPISODES = 16;
  public static final int MAX_SHARDS = 32;

  private final Learner learner;
  private final @Nullable ImageGrid grid;
  private final Network network;

  public CpuDevice(Learner learner, @Nullable ImageGrid grid) {
    this.learner = learner;
    this.grid = grid;
    network = new Network(learner.architecture(), grid);
  }

  /** Few enough that their states and activations stay in the cache. */
  @Override
  public int lockstepEpisodes() {
    return LOCKSTEP_EPISODES;
  }

  @Override
  public int maxShards() {
    return MAX_SHARDS;
  }

  @Override
  public void refresh() {
    network.load(learner.parameters());
  }

  @Override
  public Engine newEngine() {
    return new CpuEngine(network, learner, grid);
  }
}
