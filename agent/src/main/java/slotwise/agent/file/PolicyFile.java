package slotwise.agent.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import slotwise.agent.network.Selection;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.ScorerLayout;

/** Reads and writes {@link SavedPolicy} files. */
public final class PolicyFile {
  private static final DataFormat FORMAT = new DataFormat("policy", "SLOTWPOL", 1);

  /** Exactly one of the layouts is present. */
  private record Header(
      @Nullable ImageLayout image,
      @Nullable ScorerLayout scorer,
      List<Integer> hidden,
      Selection selection,
      Origin origin) {}

  private PolicyFile() {}

  public static void write(SavedPolicy policy, Path file) {
    var header =
        new Header(
            policy.layout() instanceof ImageLayout image ? image : null,
            policy.layout() instanceof ScorerLayout scorer ? scorer : null,
            policy.architecture().hidden(),
            policy.selection(),
            policy.origin());
    FORMAT.write(file, header, List.of(policy.parameters()));
  }

  public static SavedPolicy read(Path file) {
    return FORMAT.read(
        file,
        Header.class,
        (header, arrays) ->
            new SavedPolicy(
                Objects.requireNonNull(
                    header.image() != null ? header.image() : header.scorer(), "layout"),
                header.hidden(),
                Objects.requireNonNull(header.selection(), "selection"),
                Objects.requireNonNull(header.origin(), "origin"),
                arrays.get(0)));
  }
}
