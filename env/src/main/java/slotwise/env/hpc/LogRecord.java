package slotwise.env.hpc;

import java.util.List;

/**
 * What a log says that no scheduler is told: how long its jobs really waited, and the names behind
 * the numbers of a {@code JobRequest}.
 *
 * @param waits by job, in seconds, or {@code JobLog.NOT_RECORDED}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record LogRecord(
    long[] waits,
    List<String> users,
    List<String> accounts,
    List<String> partitions,
    List<String> qos) {}
