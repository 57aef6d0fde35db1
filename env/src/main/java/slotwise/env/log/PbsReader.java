package slotwise.env.log;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.io.CsvReader;
import slotwise.env.io.NumberParser;

/** Reads the accounting log of PBS Professional, OpenPBS or Torque: date;type;id;name=value... */
final class PbsReader extends RowReader {
  private static final Pattern PAIR =
      Pattern.compile("(?<!\\S)([^\\s=]++)=(?:\"([^\"]*+)\"|'([^']*+)'|(\\S*+))");
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,18}(?:\\.\\d{1,9})?)([kmgtp]?)([bw]?)");
  private static final Pattern SLOTS = Pattern.compile("(\\d{1,6})(?:-(\\d{1,6})|\\*(\\d{1,6}))?");
  private static final Pattern NODE_COUNT = Pattern.compile("(\\d{1,6})(?::|$)");
  private static final String ASKED = "Resource_List.";
  private static final ColumnUse COLUMNS =
      ColumnUse.of(
          "ID=the third field; USER=user; ACCOUNT=account, project or group; PARTITION=queue; NAME=jobname; NODE_LIST=exec_host; SUBMIT=ctime or qtime; ELIGIBLE=etime; START=start; END=end;"
              + " ESTIMATE=Resource_List.walltime; CPU=exec_host, Resource_List.ncpus, .procs or .nodes; MEMORY=Resource_List.mem or .pmem; GPU=Resource_List.ngpus, .gpus or .nodes; NODES=exec_host or Resource_List.nodect",
          "resources_used, Exit_status, the rest of Resource_List");

  private final Map<String, String> pairs = new HashMap<>();

  /**
   * When the last run of each requeued job ended. The log gives every run the first one's etime.
   */
  private final Map<String, Double> requeued = new HashMap<>();

  PbsReader(Path path) {
    super(CsvReader.ofRecords(path, new CsvReader.Dialect(";", false)), LogOptions.Format.PBS);
  }

  @Override
  ColumnUse columns() {
    return COLUMNS;
  }

  @Override
  Optional<SkipReason> readRow(LoggedJob job) {
    if (table.text(0).startsWith("#")) {
      return Optional.of(SkipReason.COMMENT);
    }
    requireCells(4, "a PBS record has a date, a type, an id and a message");
    String type = table.text(1);
    if (type.length() != 1) {
      throw table.notA(1, "one letter, such as E for a job that ended");
    }
    readPairs(type.equals("E") || type.equals("R") ? table.cells() : List.of());
    // Some versions write no times for a run that was requeued (R).
    if (!type.equals("E") && !pairs.containsKey("end")) {
      return Optional.of(SkipReason.OTHER_RECORD);
    }
    if (table.text(2).contains("[]")) {
      return Optional.of(SkipReason.ARRAY_RANGE);
    }
    job.id = table.text(2).split("\\.", 2)[0].replace('[', '_').replace('-', '_').replace("]", "");
    job.start = amount("start");
    double end = amount("end");
    if (end < Math.max(0, job.start - 1)) {
      throw table.error(
          "this record has no end after its start, so it is cut short. Copy the file again, or remove the row.");
    }
    if (job.start <= 0) {
      return Optional.of(SkipReason.NEVER_STARTED);
    }
    job.runTime = end - job.start;
    job.submit = amount(pairs.containsKey("ctime") ? "ctime" : "qtime");
    job.eligible = Math.max(amount("etime"), requeued.getOrDefault(job.id, UNKNOWN));
    if (type.equals("R")) {
      requeued.put(job.id, end);
    }
    job.estimate = attribute(pairs, ASKED + "walltime", NumberParser::colonSeconds);
    job.user = pairs.getOrDefault("user", "");
    job.account =
        Stream.of("account", "project", "group")
            .map(name -> pairs.getOrDefault(name, ""))
            .filter(name -> !name.isEmpty() && !name.equals("_pbs_project_default"))
            .findFirst()
            .orElse("");
    job.partition = pairs.getOrDefault("queue", "");
    job.name = pairs.getOrDefault("jobname", "");
    readDemand(job);
    return unlessRepeated(job);
  }

  private void readPairs(List<String> cells) {
    pairs.clear();
    Matcher pair = PAIR.matcher(cells.stream().skip(3).collect(Collectors.joining(";")));
    while (pair.find()) {
      pairs.put(
          pair.group(1), pair.group(pair.group(2) != null ? 2 : pair.group(3) != null ? 3 : 4));
    }
  }

  /** Torque may say ncpus=1 beside nodes=2:ppn=8, so the largest count is the right one. */
  private void readDemand(LoggedJob job) {
    Set<String> hosts = new LinkedHashSet<>();
    double slots = 0;
    for (String host : pairs.getOrDefault("exec_host", "").split("\\+", -1)) {
      String[] nameAndSlots = host.split("/", 2);
      hosts.add(nameAndSlots[0]);
      slots += nameAndSlots.length == 2 ? slots(nameAndSlots[1]) : 0;
    }
    hosts.remove("");
    job.nodeList = String.join(",", hosts);
    job.nodes = hosts.isEmpty() ? amount(ASKED + "nodect") : hosts.size();
    job.cpu =
        Math.max(
            Math.max(slots, overNodes("ppn", 1)),
            Math.max(amount(ASKED + "ncpus"), amount(ASKED + "procs")));
    job.gpu =
        Math.max(overNodes("gpus", 0), Math.max(amount(ASKED + "ngpus"), amount(ASKED + "gpus")));
    job.memory =
        Math.max(
            attribute(pairs, ASKED + "mem", PbsReader::mebibytes),
            job.cpu * attribute(pairs, ASKED + "pmem", PbsReader::mebibytes));
  }

  /** A host's slots are written as 3 (the fourth one), 0-3,8 (five) or 0*16 (sixteen). */
  private static double slots(String text) {
    return SLOTS
        .matcher(text)
        .results()
        .mapToInt(
            range ->
                range.group(3) != null
                    ? Integer.parseInt(range.group(3))
                    : range.group(2) == null
                        ? 1
                        : Integer.parseInt(range.group(2)) - Integer.parseInt(range.group(1)) + 1)
        .sum();
  }

  /** The sum of a property over a request such as 2:ppn=8:gpus=1+bignode:ppn=4. */
  private double overNodes(String property, int unlessStated) {
    String request = pairs.get(ASKED + "nodes");
    double sum = 0;
    for (String part : request == null ? new String[0] : request.split("\\+", -1)) {
      Matcher count = NODE_COUNT.matcher(part);
      double each =
          Stream.of(part.split("[:#]", -1))
              .filter(item -> item.startsWith(property + '='))
              .mapToDouble(
                  item ->
                      NumberParser.parse(item.substring(property.length() + 1))
                          .orElse(unlessStated))
              .findFirst()
              .orElse(unlessStated);
      sum += each * (count.lookingAt() ? Integer.parseInt(count.group(1)) : 1);
    }
    return sum;
  }

  private double amount(String name) {
    return attribute(pairs, name, NumberParser::parse);
  }

  /** A size such as 30gb. A bare number is bytes, and w stands for words of eight bytes. */
  private static OptionalDouble mebibytes(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return OptionalDouble.empty();
    }
    int power = size.group(2).isEmpty() ? 0 : 1 + "kmgtp".indexOf(size.group(2));
    return OptionalDouble.of(
        Math.scalb(
            Double.parseDouble(size.group(1)),
            10 * power - 20 + (size.group(3).equals("w") ? 3 : 0)));
  }
}
