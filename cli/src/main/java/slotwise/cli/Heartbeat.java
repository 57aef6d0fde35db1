package slotwise.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Says now and then what long work is at. Work that ends within the first interval stays silent.
 */
final class Heartbeat implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final long startNanos = System.nanoTime();
  private final PrintWriter err;
  private String stage = "";

  Heartbeat(PrintWriter err) {
    this(err, INTERVAL);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the timer.
  Heartbeat(PrintWriter err, Duration interval) {
    this.err = err;
    timer.scheduleWithFixedDelay(
        this::beat, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Takes words such as "Tuning the rules", or none while something else shows progress. */
  synchronized void stage(String words) {
    stage = words;
  }

  private synchronized void beat() {
    if (!stage.isEmpty()) {
      err.println(stage + " (" + Math.round((System.nanoTime() - startNanos) / 1e9) + " s so far)");
    }
  }

  @Override
  public void close() {
    stage("");
    timer.shutdownNow();
  }
}
