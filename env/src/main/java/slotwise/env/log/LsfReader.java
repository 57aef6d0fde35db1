package slotwise.env.log;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import slotwise.env.io.CsvReader;
import slotwise.env.io.NumberParser;

/**
 * Reads the JOB_FINISH records of LSF's lsb.acct. Lists within a record begin with their length.
 */
final class LsfReader extends RowReader {
  // Fields at fixed places, numbered from 0.
  private static final int VERSION = 1;
  private static final int END = 2;
  private static final int ID = 3;
  private static final int PROCESSORS = 6;
  private static final int SUBMIT = 7;
  private static final int BEGIN = 8;
  private static final int START = 10;
  private static final int USER = 11;
  private static final int QUEUE = 12;
  private static final int REQUIREMENT = 13;
  private static final int ASKED_HOSTS = 22;

  // Fields after the lists of hosts, counted from the job's status.
  private static final int NAME = 2;
  private static final int PROJECT = 24;
  private static final int ARRAY_INDEX = 29;
  private static final int LAST_IN_ALL_VERSIONS = 48;

  // Fields counted from the effective requirement.
  private static final int RUN_LIMIT = -3;
  private static final int NETWORKS = 12;
  private static final int FROM_NETWORKS_TO_SLOTS = 6;

  private static final Pattern RESERVED = Pattern.compile("rusage\\[([^\\]]*+)");
  private static final Pattern MEMORY =
      Pattern.compile("\\bmem=(\\d[\\d.]*[KMGT]?B?)(/task|/job)?");
  private static final Pattern GPUS =
      Pattern.compile("\\bngpus(?:_physical|_excl_p|_shared)?=(\\d[\\d.]*)(/task|/job)?");

  LsfReader(Path path) {
    super(CsvReader.ofRecords(path, new CsvReader.Dialect(" ", true)), LogOptions.Format.LSF);
  }

  @Override
  ColumnUse columns() {
    return ColumnUse.of(
        "ID=jobId and idx; USER=userName; ACCOUNT=projectName; PARTITION=queue; NAME=jobName; NODE_LIST=execHosts; SUBMIT=submitTime; ELIGIBLE=beginTime and ineligiblePendTime; START=startTime; END=eventTime;"
            + " ESTIMATE=runLimit; CPU=execHosts or numProcessors; MEMORY=rusage[mem]; GPU=rusage[ngpus_physical]; NODES=execHosts",
        "dependCond, askedHosts, lsfRusage, maxRMem, exitStatus, the other fields");
  }

  @Override
  Optional<SkipReason> readRow(LoggedJob job) {
    if (!table.text(0).equals("JOB_FINISH")) {
      if (!table.text(0).matches("#.*|[A-Z_\\d]+")) {
        throw table.notA(0, "a type of record, such as JOB_FINISH");
      }
      return Optional.of(
          table.text(0).startsWith("#") ? SkipReason.COMMENT : SkipReason.OTHER_RECORD);
    }
    int hosts = afterList(ASKED_HOSTS, 1);
    int status = afterList(hosts, 1);
    requireCells(status + ARRAY_INDEX + 1, "a JOB_FINISH record with these hosts has more");
    if (number(status) < 0 || number(status + 1) < 0) {
      throw table.notA(status, "the job's status, before its host's speed");
    }
    job.start = number(START);
    if (job.start <= 0) {
      return Optional.of(SkipReason.NEVER_STARTED);
    }
    job.id =
        table.text(ID)
            + (number(status + ARRAY_INDEX) > 0 ? '_' + table.text(status + ARRAY_INDEX) : "");
    job.user = table.text(USER);
    job.account = table.text(status + PROJECT);
    job.partition = table.text(QUEUE);
    job.name = table.text(status + NAME);
    job.submit = number(SUBMIT);
    job.runTime = number(END) - job.start;
    readHosts(table.cells().subList(hosts + 1, status), job);

    int effective = effectiveRequirement(status + LAST_IN_ALL_VERSIONS);
    job.estimate = effective < 0 ? UNKNOWN : number(effective + RUN_LIMIT);
    job.eligible = Math.max(number(BEGIN), job.submit + ineligibleSeconds(effective));
    String requirement = table.text(effective) + table.text(REQUIREMENT);
    job.memory = reserved(MEMORY, requirement, job);
    job.gpu = reserved(GPUS, requirement, job);
    return unlessRepeated(job);
  }

  /**
   * Versions differ in the fields before it, so it is found by its look: a selection that is
   * followed by a cluster's name. It is -1 if the record has none.
   */
  private int effectiveRequirement(int from) {
    return IntStream.range(from, table.cells().size())
        .filter(
            field ->
                table.text(field).contains("select[")
                    && NumberParser.parse(table.text(field + 1)).isEmpty())
        .findFirst()
        .orElse(-1);
  }

  /** How long the job was held, or waited for another. LSF records that from version 10. */
  private double ineligibleSeconds(int effective) {
    return effective < 0 || table.text(VERSION).indexOf('.') < 2
        ? 0
        : number(afterList(afterList(effective + NETWORKS, 2) + FROM_NETWORKS_TO_SLOTS, 1));
  }

  /** The field after a list whose length is in this field. A list beyond the record is empty. */
  private int afterList(int field, int fieldsEach) {
    double length = Math.max(0, number(field));
    if (length > table.cells().size()) {
      throw table.notA(field, "the length of the list that follows it");
    }
    return field + 1 + fieldsEach * (int) length;
  }

  /** A host is listed once for each slot, or as 16*name. */
  private void readHosts(List<String> listed, LoggedJob job) {
    Set<String> hosts = new LinkedHashSet<>();
    double slots = 0;
    for (String host : listed) {
      int star = host.indexOf('*');
      slots += star < 0 ? 1 : NumberParser.parse(host.substring(0, star)).orElse(1);
      hosts.add(host.substring(star + 1));
    }
    job.cpu = Math.max(slots, number(PROCESSORS));
    job.nodes = hosts.size();
    job.nodeList = String.join(",", hosts);
  }

  /** An amount in rusage[...] is for each host, unless it says otherwise. */
  private static double reserved(Pattern resource, String requirement, LoggedJob job) {
    Matcher section = RESERVED.matcher(requirement);
    Matcher amount = resource.matcher(section.find() ? section.group(1) : "");
    if (!amount.find()) {
      return UNKNOWN;
    }
    double times =
        amount.group(2) == null
            ? Math.max(1, job.nodes)
            : amount.group(2).equals("/task") ? job.cpu : 1;
    return times * NumberParser.mebibytes(amount.group(1)).orElse(UNKNOWN);
  }
}
