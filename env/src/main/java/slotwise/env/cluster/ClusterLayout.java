package slotwise.env.cluster;

import java.util.List;
import java.util.Optional;
import slotwise.env.observe.Layout;

/** A way of showing the cluster to a network. */
public sealed interface ClusterLayout extends Layout<ClusterState>
    permits ImageLayout, ScorerLayout, LogLayout {
  /** The names of the resources, in the order the network sees them. */
  List<String> resources();

  /** Whether a layout that was read from a file is usable, and agrees with the file's window. */
  default boolean isValid(Window window) {
    return !resources().isEmpty();
  }

  /** Says why a network made for this layout cannot run on that cluster. */
  Optional<String> whyUnsuited(ClusterSpec cluster);
}
