import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.JobFeatures;

/** Features of your own: how long a job has waited, alone and against its duration. */
public class WaitSoFar implements JobFeatures {
  @Override
  public int width() {
    return 2;
  }

  @Override
  public void describe(ClusterState state, int slot, int machine, double[] values) {
    double waited = state.waited(slot);
    values[0] = waited / (waited + 20);
    values[1] = waited / (waited + 4 * state.duration(slot));
  }
}
