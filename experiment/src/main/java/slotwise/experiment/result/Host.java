package slotwise.experiment.result;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The computer that Slotwise runs on. */
public final class Host {
  private Host() {}

  /** Java has no name for the processor, and only Linux keeps one in a file. */
  public static String processor() {
    try {
      return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse("unknown");
    } catch (IOException e) {
      return "unknown";
    }
  }
}
