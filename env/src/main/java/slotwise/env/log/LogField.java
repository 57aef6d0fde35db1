package slotwise.env.log;

import java.util.List;
import java.util.stream.Stream;

/** What a job CSV can say about a job, and the columns that usually hold it. */
public enum LogField {
  ID("id", "job_id,jobid,job,id"),
  USER("user", "user,user_id,username,uid,tenant"),
  SUBMIT("submit", "submit,submit_time,submitted,arrival,creation_time"),
  START("start", "start,start_time,scheduled_time"),
  END("end", "end,end_time,finish,deletion_time"),
  RUN_TIME("runTime", "run_time,runtime,duration,elapsed"),
  ESTIMATE("estimate", "estimate,time_limit,timelimit,wall_time,walltime,requested_time"),
  CPU("cpu", "cpu,cpus,cpu_num,num_cpu,ncpus,cores,processors,cpu_milli / 1000"),
  MEMORY("memory", "memory,memory_mib,mem"),
  GPU("gpu", "num_gpu * gpu_milli / 1000,gpu,gpus,gpu_num,num_gpu");

  private final String name;
  private final String usual;

  LogField(String name, String usual) {
    this.name = name;
    this.usual = usual;
  }

  /** The config key that maps it. */
  public String key() {
    return "columns." + name;
  }

  /** Whether it can be computed from several columns. */
  public boolean isNumeric() {
    return this != ID && this != USER;
  }

  /** The usual columns, for a line of help. */
  public String usualNames() {
    return usual.replace(",", ", ");
  }

  /** Likeliest first. */
  List<ColumnFormula> usualColumns() {
    return Stream.of(usual.split(",", -1))
        .map(text -> ColumnFormula.parse(text).orElseThrow())
        .toList();
  }
}
