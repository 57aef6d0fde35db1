package slotwise.agent.api;

import com.google.gson.Gson;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import slotwise.agent.file.DataFormat;
import slotwise.env.Sha256;
import slotwise.env.cluster.ClusterDescription;
import slotwise.env.pipeline.PipelineSnapshot;

/** Saves what a scheduler remembers, for a scheduler of the same cluster or pipelines. */
final class HistoryFile {
  private static final DataFormat FORMAT = new DataFormat("scheduler history", "SLOTWHIS", 1);

  /** A file has the history of one kind of scheduler. */
  private record Header(
      String setupSha256,
      long draws,
      ClusterDescription.@Nullable Memory ticks,
      JobJournal.@Nullable Saved log,
      @Nullable PipelineSnapshot pipelines) {}

  private final String setupSha256;

  /** The setup is the numbers and names that a history depends on, perhaps in lists. */
  HistoryFile(Object... setup) {
    setupSha256 = Sha256.hex(new Gson().toJson(setup));
  }

  void write(Path file, long draws, Object history) {
    var header =
        new Header(
            setupSha256,
            draws,
            history instanceof ClusterDescription.Memory ticks ? ticks : null,
            history instanceof JobJournal.Saved log ? log : null,
            history instanceof PipelineSnapshot pipelines ? pipelines : null);
    FORMAT.write(file, header, List.of());
  }

  /** Hands the history to {@code restore}, and returns the random numbers that were to follow. */
  <T> Draws read(Path file, Class<T> type, Consumer<T> restore) {
    return FORMAT.read(
        file,
        Header.class,
        (header, unused) -> {
          restore.accept(
              Stream.of(header.ticks, header.log, header.pipelines)
                  .filter(one -> type.isInstance(one) && setupSha256.equals(header.setupSha256))
                  .map(type::cast)
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new IllegalArgumentException(
                              "it was saved for another cluster, or for other pipelines")));
          return new Draws(header.draws);
        });
  }
}
