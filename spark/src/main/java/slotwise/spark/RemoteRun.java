package slotwise.spark;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import slotwise.env.InputException;
import slotwise.experiment.Configs;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.config.Config;
import slotwise.experiment.sweep.LocalExecutor;
import slotwise.train.learner.DivergedException;
import slotwise.train.run.RunFolder;

/** All that an executor needs to finish one run on its own disk. */
record RemoteRun(Broadcast<FolderCopy> start, List<Input> inputs, List<JavaSource> sources)
    implements Serializable {
  /** A file that the config names under this key. */
  record Input(String key, String fileName, Broadcast<byte[]> bytes) implements Serializable {}

  /** The run's folder as it ended, and why it failed if it did. */
  record Outcome(FolderCopy folder, @Nullable String failure) implements Serializable {}

  /**
   * A run that diverged would do so again, so that is an outcome. Spark tries any other failure
   * again, perhaps on another machine.
   */
  Outcome finish() throws IOException {
    // Under Spark's own folder, which it clears even if this process is killed.
    Path scratch = Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()), "slotwise");
    try {
      Path folder = scratch.resolve("run");
      start.value().writeTo(folder);
      Config config =
          Configs.load(folder.resolve(RunFolder.CONFIG)).with(unpack(scratch)).withCode(sources);
      String failure = null;
      try {
        new LocalExecutor().finish(config, folder, TaskContext.get().cpus());
      } catch (DivergedException | InputException e) {
        failure = e.getMessage();
      }
      return new Outcome(FolderCopy.of(folder), failure);
    } finally {
      PathUtils.deleteDirectory(scratch);
    }
  }

  /** Writes the inputs, and returns the assignments that point the config at them. */
  private List<String> unpack(Path scratch) throws IOException {
    List<String> assignments = new ArrayList<>();
    for (Input input : inputs) {
      Path file = Files.createTempDirectory(scratch, "input").resolve(input.fileName());
      Files.write(file, input.bytes().value());
      assignments.add(input.key() + "=" + file.toAbsolutePath());
    }
    return assignments;
  }
}
