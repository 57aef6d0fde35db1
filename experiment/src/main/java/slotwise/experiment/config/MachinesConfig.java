package slotwise.experiment.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import slotwise.env.InputException;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Misreport;
import slotwise.env.cluster.PlacementConstraints;

/**
 * Reads the machines: named groups of equal ones, or else the pool of cluster.capacity. Also reads
 * the lie of one.
 */
final class MachinesConfig {
  static final String PREFIX = "machines.";

  private static final int MAX_MACHINES = 10_000;
  private static final int MAX_RESOURCES = 64;
  private static final List<String> FIELDS =
      List.of(
          "count",
          "capacity",
          "speed",
          "zones",
          "requiredTags",
          "optionalTags",
          "provides",
          "evacuating");
  private static final Pattern KEY =
      Pattern.compile("machines\\.[A-Za-z0-9][\\w-]*\\.(" + String.join("|", FIELDS) + ")");

  private MachinesConfig() {}

  static boolean isGroupKey(String key) {
    return (key + ".").startsWith(PREFIX);
  }

  static void checkKey(Setting setting) {
    if (!KEY.matcher(setting.key()).matches()) {
      throw new InputException(
          "%s: unknown key %s. Write machines.GROUP.KEY, with a group name of letters, digits, - and _, and one of the keys %s."
              .formatted(setting.place(), setting.key(), String.join(", ", FIELDS)));
    }
  }

  static List<Machine> machines(Config settings) {
    Map<String, Map<String, Setting>> groups = new LinkedHashMap<>();
    for (Setting setting : settings.under(PREFIX)) {
      int dot = setting.key().lastIndexOf('.');
      groups
          .computeIfAbsent(setting.key().substring(0, dot), unused -> new LinkedHashMap<>())
          .put(setting.key().substring(dot + 1), setting);
    }
    Setting pool = settings.get("cluster.capacity");
    List<Machine> machines = new ArrayList<>();
    if (groups.isEmpty()) {
      machines.add(new Machine(capacity(pool, settings), 1));
    } else if (!pool.is("none")) {
      throw pool.error("this config lists machines. Set machines.GROUP.capacity instead.");
    }
    groups.forEach((name, fields) -> addGroup(name, fields, settings, machines));
    if (machines.isEmpty()) {
      throw new InputException("Every group under machines has a count of 0. Raise one.");
    }
    Setting copies = settings.get("cluster.copies");
    int times = copies.whole(1, MAX_MACHINES);
    checkTotal(times * machines.size(), copies);
    return Collections.nCopies(times, machines).stream().flatMap(List::stream).toList();
  }

  static Optional<Misreport> misreport(Config settings, List<Machine> machines) {
    int liar = settings.get("misreport.machine").whole(0, machines.size() - 1);
    Setting speed = settings.get("misreport.speed");
    Setting capacity = settings.get("misreport.capacity");
    if (speed.is("none") && capacity.is("none")) {
      return Optional.empty();
    }
    Machine truth = machines.get(liar);
    return Optional.of(
        new Misreport(
            liar,
            capacity.is("none") ? truth.capacity() : capacity(capacity, settings),
            speed.is("none") ? truth.speed() : speed(speed)));
  }

  private static void addGroup(
      String name, Map<String, Setting> fields, Config settings, List<Machine> machines) {
    Setting first = fields.values().iterator().next();
    Function<String, Optional<Setting>> field = key -> Optional.ofNullable(fields.get(key));
    Function<String, List<String>> names =
        key -> field.apply(key).map(Setting::items).orElse(List.of());
    List<Integer> capacity =
        capacity(
            field
                .apply("capacity")
                .orElseThrow(
                    () -> first.error(name + ".capacity is missing. Every group needs one.")),
            settings);
    double speed = field.apply("speed").map(MachinesConfig::speed).orElse(1.0);
    int count = field.apply("count").map(setting -> setting.whole(0, MAX_MACHINES)).orElse(1);
    checkTotal(machines.size() + count, field.apply("count").orElse(first));
    List<String> zones = names.apply("zones");
    for (int i = 0; i < count; i++) {
      var site =
          new PlacementConstraints(
              zones.isEmpty() ? "" : zones.get(i % zones.size()),
              field.apply("evacuating").map(Setting::flag).orElse(false),
              Set.copyOf(names.apply("requiredTags")),
              Set.copyOf(names.apply("optionalTags")),
              Set.copyOf(names.apply("provides")));
      machines.add(new Machine(capacity, speed, site));
    }
  }

  private static void checkTotal(int machines, Setting cause) {
    if (machines > MAX_MACHINES) {
      throw cause.error(
          "that makes more than " + MAX_MACHINES + " machines, which is the limit. Use fewer.");
    }
  }

  private static double speed(Setting speed) {
    return speed.number(0.001, 1_000);
  }

  private static List<Integer> capacity(Setting capacity, Config settings) {
    Setting resources = settings.get("cluster.resources");
    List<Integer> units = capacity.wholes(1, 1_000_000_000, MAX_RESOURCES);
    if (units.size() != resources.items().size()) {
      throw capacity.error(
          "needs one number for each of cluster.resources, which is " + resources + ".");
    }
    return units;
  }
}
