package slotwise.cli.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import slotwise.cli.output.TextTable;
import slotwise.experiment.config.Config;

/** Named values under a title, such as a run's settings or its hardware. */
public final class Facts implements Block {
  private static final double GIB = 1 << 30;

  private final String title;
  private final Html list = Html.of("dl");

  public Facts(String title) {
    this.title = title;
  }

  /** The machine that writes the page, with nothing that names it or its user. */
  public static Facts hardware(int threads) {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return new Facts("Hardware and software")
        .add("Processor", processor())
        .add(
            "Cores",
            system.getAvailableProcessors()
                + ", with "
                + TextTable.count(threads, "thread")
                + " in use")
        .add("Memory", TextTable.fixed((double) system.getTotalMemorySize() / GIB, 1) + " GiB")
        .add("System", system.getName() + " on " + system.getArch())
        .add("Java", System.getProperty("java.version"))
        .add(
            "Slotwise",
            Objects.requireNonNullElse(
                Facts.class.getPackage().getImplementationVersion(), "unpackaged"));
  }

  /** The whole config, ready to be saved as a file, without the folders of its files. */
  public static Block settings(Config settings) {
    return settings("Config", settings);
  }

  public static Block settings(String heading, Config settings) {
    return Html.figure("half", heading, "")
        .add(Html.of("pre", "config").with("tabindex", 0).text(settings.withoutFolders().toYaml()));
  }

  public Facts add(String name, String value) {
    list.add(Html.of("dt").text(name)).add(Html.of("dd").text(value));
    return this;
  }

  @Override
  public Html html(Palette palette) {
    return Html.figure("half", title, "").add(list);
  }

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
