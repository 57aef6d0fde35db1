package slotwise.spark;

import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import slotwise.env.io.WholeFile;
import slotwise.experiment.RunSources;
import slotwise.experiment.config.Config;
import slotwise.experiment.sweep.RunResult;
import slotwise.train.run.RunFolder;

/** A run folder's files, by name, on their way between the driver and an executor. */
record FolderCopy(Map<String, byte[]> files) implements Serializable {
  static FolderCopy ofNewRun(Config config) {
    Map<String, byte[]> files = new HashMap<>();
    RunSources.filesOfNewRun(config)
        .forEach((name, text) -> files.put(name, text.getBytes(StandardCharsets.UTF_8)));
    return new FolderCopy(files);
  }

  static FolderCopy of(Path path) throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    try (RunFolder folder = RunFolder.open(path);
        Stream<Path> entries = Files.list(folder.path())) {
      for (Path file : entries.filter(Files::isRegularFile).toList()) {
        String name = file.getFileName().toString();
        if (!name.startsWith(".")) {
          files.put(name, Files.readAllBytes(file));
        }
      }
    }
    return new FolderCopy(files);
  }

  /** Makes the folder hold these files. A new one appears whole or not at all. */
  void writeTo(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (RunFolder locked = RunFolder.open(folder)) {
        fill(locked.path());
      }
    } else {
      Path draft = folder.resolveSibling("." + folder.getFileName() + ".partial");
      FileUtils.deleteDirectory(draft.toFile());
      fill(Files.createDirectory(draft));
      Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** In the order of a run's own writing, so that it can go on after a kill at any point. */
  private void fill(Path folder) {
    files.entrySet().stream()
        .sorted(Comparator.comparingInt(file -> turn(file.getKey())))
        .forEach(
            file ->
                WholeFile.write(folder.resolve(file.getKey()), out -> out.write(file.getValue())));
  }

  private static int turn(String name) {
    return switch (name) {
      case RunFolder.METRICS -> 0;
      case RunFolder.CHECKPOINT -> 1;
      case RunResult.FILE -> 3;
      default -> 2;
    };
  }
}
