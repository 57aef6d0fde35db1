package slotwise.env.log;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Small made-up logs in each format. */
final class LogSamples {
  static final String SWF =
      """
      ; Computer: a test
      ; MaxNodes: 4
      ; MaxProcs: 16 (8, 8)
      3 50 0 30 2 -1 -1 -1 -1 -1 1 7 1 -1 -1 -1 -1 -1
      1 0 5 100.4 4 -1 1024 8 60 2048 1 7 1 -1 -1 -1 -1 -1 99

      2 20 0 0 1 -1 -1 1 60 -1 0 8 1 -1 -1 -1 -1 -1
      4 60 0 10 -1 -1 -1 -1 60 -1 5 8 1 -1 -1 -1 -1 -1
      5 -1 0 10 1 -1 -1 1 60 -1 1 8 1 -1 -1 -1 -1 -1
      6 70 0 0.2 2 -1 -1 1 60 -1 143 9 1 -1 -1 -1 -1 -1
      """;

  static final String SACCT =
      """
      JobID|JobName|User|State|Submit|Start|End|Elapsed|Timelimit|NNodes|NCPUS|ReqMem|AllocTRES
      10|"a|b|ann|COMPLETED|2024-03-01T10:00:00|2024-03-01T10:00:05|2024-03-02T12:00:05|1-02:00:00|2-00:00:00|1|4|1G|cpu=4,gres/gpu:v100=1,gres/gpu=1,gres/gpumem=16G,mem=62.50G
      10.batch|batch||COMPLETED|2024-03-01T10:00:05|2024-03-01T10:00:05|2024-03-02T12:00:05|1-02:00:00||1|4||cpu=4
      12_3|sweep|bob|FAILED|2024-03-01T10:01:00|2024-03-01T10:01:00|2024-03-01T10:01:09|00:00:09|UNLIMITED|2|8|3000Mc|
      12_[4-9]|sweep|bob|PENDING|2024-03-01T10:01:00|Unknown|Unknown|00:00:00|01:00:00|2|8|3000Mc|
      13|wide|ann|TIMEOUT|2024-03-01T10:02:00|2024-03-01T10:02:00|2024-03-01T10:32:10|00:30:10|30:00|2|2K|8000Mn|
      14|gone|ann|CANCELLED by 5|2024-03-01T10:03:00|None|2024-03-01T10:04:00|00:00:00|Partition_Limit|1|1|1G|
      15|live|bob|RUNNING|2024-03-01T10:04:00|2024-03-01T10:04:00|Unknown|00:10:00|01:00:00|1|1|1G|cpu=1
      16|null|bob|FAILED|2024-03-01T10:05:00|2024-03-01T10:05:00|2024-03-01T10:05:00|00:00:00|01:00:00|1|1|1G|cpu=1
      """;

  static final String CSV =
      """
      job_id,user,gpu_num,cpu_num,submit_time,start_time,end_time,duration
      7,ann,1,2,2024-03-01 10:00:00,2024-03-01 10:00:00,2024-03-01 10:10:00,600
      8,bob,4,16,2024-03-13 22:00:30,2024-03-13 22:01:00,2024-03-13 22:01:05,5
      9,bob,1,1,2024-03-14 08:00:00,,,0
      """;

  /** A sample from the folder of resources. */
  static Path file(String name) {
    return Path.of("src/test/resources/logs", name);
  }

  private LogSamples() {}

  static byte[] zipped(byte[] plain) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }
}
