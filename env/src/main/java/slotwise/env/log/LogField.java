package slotwise.env.log;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a log can say about a job, and the columns of a table that usually hold it. */
@SuppressWarnings("ImmutableEnumChecker") // Its lists cannot be changed.
public enum LogField {
  ID("id", "id", "JobID,JobIDRaw", "job_id,jobid,job,id"),
  USER("user", "user", "User,UID,Account", "user,user_id,username,uid,tenant,user_name,owner"),
  ACCOUNT("account", "account", "Account", "account,project"),
  PARTITION("partition", "partition", "Partition", "partition,queue_name"),
  QOS("qos", "quality of service", "QOS", "qos"),
  NAME("name", "name", "JobName", "job_name,jobname,name"),
  NODE_LIST("nodeList", "node list", "NodeList", "node_list,nodelist"),
  WEIGHT("weight", "weight", "", "weight"),
  DEADLINE("deadline", "deadline", "", "deadline"),
  SUBMIT(
      "submit",
      "submit time",
      "Submit",
      "submit,submit_time,submitted,arrival,creation_time,submission_time,subtime,arrival_time,time_submit"),
  ELIGIBLE("eligible", "eligible time", "Eligible", "eligible,time_eligible"),
  START("start", "start time", "Start", "start,start_time,scheduled_time,starting_time,time_start"),
  END("end", "end time", "End", "end,end_time,finish,deletion_time,finish_time,stop_time,time_end"),
  WAIT("wait", "wait", "", "wait,wait_time,waiting_time"),
  RUN_TIME(
      "runTime",
      "run time",
      "Elapsed,ElapsedRaw",
      "run_time,runtime,duration,elapsed,execution_time"),
  ESTIMATE(
      "estimate",
      "estimate",
      "Timelimit,TimelimitRaw",
      "estimate,time_limit,timelimit,wall_time,walltime,requested_time,wallclock_req,wallclock_limit"),
  CPU(
      "cpu",
      "CPUs",
      "AllocCPUS,NCPUS,ReqCPUS",
      "cpu,cpus,cpu_num,num_cpu,ncpus,cores,processors,cpu_milli / 1000,procs,slots,requested_number_of_resources"),
  MEMORY(
      "memory",
      "memory",
      "ReqMem",
      "memory,memory_mib,mem,mem_mb,memory_mb,mem_gb * 1024,memory_gb * 1024"),
  GPU("gpu", "GPUs", "", "num_gpu * gpu_milli / 1000,gpu,gpus,gpu_num,num_gpu,ngpus"),
  NODES(
      "nodes",
      "number of nodes",
      "NNodes,AllocNodes,ReqNodes",
      "node_num,num_nodes,nnodes,node_count");

  private final String name;
  private final String meaning;
  private final List<ColumnFormula> inSacct;
  private final List<ColumnFormula> usual;

  LogField(String name, String meaning, String inSacct, String usual) {
    this.name = name;
    this.meaning = meaning;
    this.inSacct = formulas(inSacct);
    this.usual = formulas(usual);
  }

  /** Its name in results. */
  public String id() {
    return name;
  }

  /** The config key that maps it. */
  public String key() {
    return "columns." + name;
  }

  /** Its name in a sentence. */
  public String meaning() {
    return meaning;
  }

  /** Whether it can be computed from several columns. */
  public boolean isNumeric() {
    return compareTo(SUBMIT) >= 0;
  }

  /** The usual columns, for a line of help. */
  public String usualNames() {
    return usual.stream().map(ColumnFormula::text).collect(Collectors.joining(", "));
  }

  /** Likeliest first. */
  List<ColumnFormula> usualColumns() {
    return usual;
  }

  List<ColumnFormula> sacctColumns() {
    return inSacct;
  }

  private static List<ColumnFormula> formulas(String list) {
    return Stream.of(list.split(",", -1))
        .map(ColumnFormula::parse)
        .flatMap(Optional::stream)
        .toList();
  }
}
