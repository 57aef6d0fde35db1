package slotwise.eval;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/**
 * The published queue orders and EASY backfilling, written for clarity and not for speed. It shares
 * no code with Slotwise's reader, simulator, rules or metrics, so that it can check them all.
 */
final class TextbookScheduler {
  record Entry(long id, long submit, long runTime, long estimate, long processors) {}

  private final String order;
  private final String backfilling;
  private final List<Entry> queue = new ArrayList<>();
  private final List<Entry> running = new ArrayList<>();
  private final Map<Entry, Long> starts = new HashMap<>();
  private long free;
  private long now;

  /** Runs the jobs. Backfilling is none, firstfit or easy. No job is killed at its estimate. */
  TextbookScheduler(List<Entry> jobs, int processors, String order, String backfilling) {
    this.order = order;
    this.backfilling = backfilling;
    free = processors;
    var future = new ArrayDeque<>(jobs);
    while (starts.size() < jobs.size()) {
      long nextEnd = running.stream().mapToLong(this::end).min().orElse(Long.MAX_VALUE);
      now = future.isEmpty() ? nextEnd : Math.min(nextEnd, future.peek().submit());
      for (Entry job : List.copyOf(running)) {
        if (end(job) == now) {
          running.remove(job);
          free += job.processors();
        }
      }
      while (!future.isEmpty() && future.peek().submit() == now) {
        queue.add(future.poll());
      }
      schedule();
    }
  }

  /** The jobs of a log in the Standard Workload Format that ran, in order of submission. */
  static List<Entry> read(Path swf) throws IOException {
    try (InputStream file = Files.newInputStream(swf)) {
      InputStream text = swf.toString().endsWith(".gz") ? new GZIPInputStream(file) : file;
      return new BufferedReader(new InputStreamReader(text, StandardCharsets.ISO_8859_1))
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith(";"))
          .map(TextbookScheduler::parse)
          .filter(job -> job.runTime() > 0 && job.processors() > 0 && job.submit() >= 0)
          .sorted(Comparator.comparingLong(Entry::submit))
          .toList();
    }
  }

  private static Entry parse(String line) {
    long[] field =
        Arrays.stream(line.strip().split("\\s+"))
            .mapToLong(text -> (long) Double.parseDouble(text))
            .toArray();
    long estimate = field[8] > 0 ? field[8] : field[3];
    return new Entry(field[0], field[1], field[3], estimate, Math.max(field[4], field[7]));
  }

  long waitOf(Entry job) {
    return starts.get(job) - job.submit();
  }

  long maxWait() {
    return starts.keySet().stream().mapToLong(this::waitOf).max().orElseThrow();
  }

  double meanBoundedSlowdown() {
    return starts.keySet().stream()
        .mapToDouble(job -> (double) (waitOf(job) + job.runTime()) / Math.max(job.runTime(), 10))
        .map(slowdown -> Math.max(1, slowdown))
        .average()
        .orElseThrow();
  }

  private void schedule() {
    queue.sort(
        Comparator.comparingDouble(this::rank)
            .thenComparingLong(Entry::submit)
            .thenComparingLong(Entry::id));
    while (!queue.isEmpty() && queue.get(0).processors() <= free) {
      start(queue.get(0));
    }
    if (backfilling.equals("easy") && !queue.isEmpty()) {
      backfillBehind(queue.get(0));
    } else if (backfilling.equals("firstfit")) {
      for (Entry job : List.copyOf(queue)) {
        if (job.processors() <= free) {
          start(job);
        }
      }
    }
  }

  /** Starts the jobs that end before the head can start, or that fit beside it then. */
  private void backfillBehind(Entry head) {
    long shadowTime =
        running.stream()
            .mapToLong(this::expectedEnd)
            .filter(time -> expectedFree(time) >= head.processors())
            .min()
            .orElseThrow();
    long spare = expectedFree(shadowTime) - head.processors();
    for (Entry job : List.copyOf(queue)) {
      boolean endsInTime = now + job.estimate() <= shadowTime;
      if (job.processors() <= free && (endsInTime || job.processors() <= spare)) {
        spare -= endsInTime ? 0 : job.processors();
        start(job);
      }
    }
  }

  /**
   * The lowest goes first. F1 is from Carastan-Santos and de Camargo (SC 2017), and WFP3 and UNICEP
   * are from Tang et al. (Cluster 2009), in the form that RLScheduler (SC 2020) gives them.
   */
  private double rank(Entry job) {
    double estimate = (double) job.estimate();
    double width = (double) job.processors();
    double waited = (double) (now - job.submit());
    return switch (order) {
      case "fcfs" -> (double) job.submit();
      case "sjf" -> estimate;
      case "saf" -> estimate * width;
      case "f1" -> Math.log10(estimate) * width + 870 * Math.log10((double) job.submit());
      case "wfp3" -> -Math.pow(waited / estimate, 3) * width;
      case "unicep" -> -waited / (Math.log(Math.max(width, 2)) / Math.log(2) * estimate);
      default -> throw new IllegalArgumentException(order);
    };
  }

  private void start(Entry job) {
    queue.remove(job);
    running.add(job);
    starts.put(job, now);
    free -= job.processors();
  }

  private long end(Entry job) {
    return starts.get(job) + job.runTime();
  }

  private long expectedEnd(Entry job) {
    return Math.max(now, starts.get(job) + job.estimate());
  }

  private long expectedFree(long time) {
    return free
        + running.stream()
            .filter(job -> expectedEnd(job) <= time)
            .mapToLong(Entry::processors)
            .sum();
  }
}
