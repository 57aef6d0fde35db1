package slotwise.env.cluster;

import java.util.List;
import java.util.Optional;
import slotwise.env.observe.Layout;

/** A way of showing the cluster to a network. */
public interface ClusterLayout extends Layout<ClusterState> {
  /** Why a policy that learned on ticks cannot replay a log. */
  String NOT_FOR_LOGS = "it was not trained on a job log, and this config replays one";

  /** The names of the resources, in the order the network sees them. */
  List<String> resources();

  /** Whether a layout that was read from a file is usable, and agrees with the file's window. */
  default boolean isValid(Window window) {
    return !resources().isEmpty();
  }

  /** Says why a network made for this layout cannot run on that cluster. */
  Optional<String> whyUnsuited(Cluster cluster);

  default Optional<String> whyOtherResources(Cluster cluster) {
    return cluster.resources().equals(resources())
        ? Optional.empty()
        : Optional.of(
            "it knows the resources "
                + resources()
                + ", and this cluster has "
                + cluster.resources());
  }
}
