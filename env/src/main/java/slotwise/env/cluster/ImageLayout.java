package slotwise.env.cluster;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observer;

/**
 * DeepRM's resource-time image of a single machine, with one score for each slot and a last one for
 * moving on. For each resource come the machine's block and a block for each slot; then the
 * backlog; then one column for the time since the last arrival.
 *
 * @param masked whether actions that place nothing are ruled out; otherwise they move on
 */
public record ImageLayout(
    List<String> resources,
    List<Integer> capacity,
    int slots,
    int backlog,
    int horizon,
    boolean masked)
    implements ClusterLayout {
  private static final int MAX_PIXELS = 50_000_000;

  public ImageLayout {
    resources = List.copyOf(resources);
    capacity = List.copyOf(capacity);
  }

  /** The image of a cluster's first machine. */
  public static ImageLayout of(ClusterSpec cluster, boolean masked) {
    return new ImageLayout(
        cluster.resources(),
        cluster.machines().get(0).capacity(),
        cluster.slots(),
        cluster.backlog(),
        cluster.horizon(),
        masked);
  }

  /** The image's size, which may be too large to build. */
  public long pixels() {
    long perJob = capacity.stream().mapToLong(Integer::longValue).sum();
    return horizon * (perJob * (slots + 1) + backlogColumns() + 1);
  }

  int backlogColumns() {
    return (backlog + horizon - 1) / horizon;
  }

  @Override
  public boolean isValid(Window window) {
    return capacity.size() == resources.size()
        && Collections.min(capacity) > 0
        && new Window(slots, backlog, horizon, window.patience()).equals(window)
        && Collections.max(capacity) <= MAX_PIXELS / horizon
        && pixels() <= MAX_PIXELS;
  }

  @Override
  public int inputs() {
    return Math.toIntExact(pixels());
  }

  @Override
  public int outputs() {
    return slots + 1;
  }

  @Override
  public ImageGrid grid() {
    IntStream resourceBlocks =
        capacity.stream()
            .flatMapToInt(width -> IntStream.rangeClosed(0, slots).map(block -> width));
    return new ImageGrid(
        horizon, IntStream.concat(resourceBlocks, IntStream.of(backlogColumns(), 1)).toArray());
  }

  @Override
  public Observer<ClusterState> newObserver() {
    return new ImageObserver(this);
  }

  @Override
  public Optional<String> whyUnsuited(Cluster cluster) {
    if (!(cluster instanceof ClusterSpec spec)) {
      return Optional.of(NOT_FOR_LOGS);
    }
    if (cluster.machines().size() > 1) {
      return Optional.of(
          "an image shows one machine, and this cluster has " + cluster.machines().size());
    }
    if (!spec.reported().machines().get(0).capacity().equals(spec.machines().get(0).capacity())) {
      return Optional.of(
          "an image is as wide as its machine, so it cannot show misreport.capacity");
    }
    ImageLayout needed = of(spec, masked);
    return needed.equals(this)
        ? Optional.empty()
        : Optional.of("its image shows " + shape() + ", and this cluster has " + needed.shape());
  }

  private String shape() {
    return "%s of %s with %d slots, backlog %d and horizon %d"
        .formatted(capacity, resources, slots, backlog, horizon);
  }
}
