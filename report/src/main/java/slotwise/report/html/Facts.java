package slotwise.report.html;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import slotwise.experiment.config.Config;
import slotwise.experiment.result.Host;
import slotwise.experiment.result.Numbers;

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
        .add("Processor", Host.processor())
        .add(
            "Cores",
            system.getAvailableProcessors()
                + ", with "
                + Numbers.count(threads, "thread")
                + " in use")
        .add("Memory", Numbers.fixed((double) system.getTotalMemorySize() / GIB, 1) + " GiB")
        .add("System", system.getName() + " on " + system.getArch())
        .add("Java", System.getProperty("java.version"))
        .add(
            "Slotwise",
            Objects.requireNonNullElse(
                Facts.class.getPackage().getImplementationVersion(), "unpackaged"));
  }

  /** The same, with the processors that trained a sweep's runs. */
  public static Facts hardware(int threads, List<String> trainedOn) {
    return hardware(threads).add("Trained on", String.join("; ", trainedOn));
  }

  /** The whole config, ready to be saved as a file, without the folders of its files. */
  public static Block config(String heading, Config config) {
    return Html.figure("half", heading, "")
        .add(Html.of("pre", "config").with("tabindex", 0).text(config.withoutFolders().toYaml()));
  }

  public Facts add(String name, String value) {
    list.add(Html.of("dt").text(name)).add(Html.of("dd").text(value));
    return this;
  }

  @Override
  public Html html(Palette palette) {
    return Html.figure("half", title, "").add(list);
  }
}
