package slotwise.agent.file;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Selection;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.LogLayout;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.observe.Layout;
import slotwise.env.pipeline.PipelineLayout;

/** Reads and writes {@link SavedPolicy} files. */
public final class PolicyFile {
  private static final DataFormat FORMAT = new DataFormat("policy", "SLOTWPOL", 1);

  /** Exactly one of the layouts is present. A layout for a cluster comes with a window. */
  private record Header(
      @Nullable ImageLayout image,
      @Nullable ScorerLayout scorer,
      @Nullable LogLayout log,
      @Nullable PipelineLayout pipeline,
      @Nullable Window window,
      List<Integer> hidden,
      Selection selection,
      Origin origin) {}

  private PolicyFile() {}

  public static void write(SavedPolicy policy, Path file) {
    var header =
        new Header(
            policy.layout() instanceof ImageLayout image ? image : null,
            policy.layout() instanceof ScorerLayout scorer ? scorer : null,
            policy.layout() instanceof LogLayout log ? log : null,
            policy.layout() instanceof PipelineLayout pipeline ? pipeline : null,
            policy.window().orElse(null),
            policy.architecture().hidden(),
            policy.selection(),
            policy.origin());
    FORMAT.write(file, header, List.of(policy.parameters()));
  }

  public static SavedPolicy read(Path file) {
    return FORMAT.read(file, Header.class, PolicyFile::policyOf);
  }

  /** Reads a file's contents. The name is for messages. */
  public static SavedPolicy read(byte[] contents, String name) {
    return FORMAT.read(contents, name, Header.class, PolicyFile::policyOf);
  }

  private static SavedPolicy policyOf(Header header, List<float[]> arrays) {
    return new SavedPolicy(
        checkedLayout(header),
        Optional.ofNullable(header.window()),
        header.hidden(),
        Objects.requireNonNull(header.selection(), "it has no known selection"),
        Objects.requireNonNull(header.origin(), "it has no origin"),
        arrays.get(0));
  }

  private static Layout<?> checkedLayout(Header header) {
    PipelineLayout pipeline = header.pipeline();
    if (pipeline != null) {
      return pipeline;
    }
    Window window = Objects.requireNonNull(header.window(), "it has no window");
    ImageLayout image = header.image();
    ScorerLayout scorer = header.scorer();
    LogLayout log = header.log();
    if (log != null && !log.resources().isEmpty()) {
      return log;
    }
    if (image != null
        && image.capacity().size() == image.resources().size()
        && Collections.min(image.capacity()) > 0
        && new Window(image.slots(), image.backlog(), image.horizon(), window.patience())
            .equals(window)
        && Collections.max(image.capacity()) <= Architecture.MAX_PARAMETERS / image.horizon()
        && image.pixels() <= Architecture.MAX_PARAMETERS) {
      return image;
    }
    if (scorer != null && scorer.tickScale() > 0 && !scorer.resources().isEmpty()) {
      return scorer;
    }
    throw new IllegalArgumentException("it declares no layout, or one of absurd size");
  }
}
