package slotwise.experiment.sweep;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import slotwise.env.InputException;
import slotwise.eval.Workers;
import slotwise.experiment.Failures;

/**
 * Trains and tests a grid of configs with several seeds. A {@link Cell} is one config of the grid.
 *
 * <pre>{@code
 * var cells = Grid.cells(Configs.load("deeprm"), List.of(), List.of("workload.load=0.5,0.9"));
 * SweepResults results = new Sweep(cells, 3, threads).run(Path.of("runs/loads"));
 * }</pre>
 */
public final class Sweep {
  private static final int MAX_RUNS = 10_000;

  private final List<Cell> cells;
  private final int seeds;
  private final int threads;

  /** Refuses any cell that {@code train} would refuse. */
  public Sweep(List<Cell> cells, int seeds, int threads) {
    if (seeds < 1 || (long) seeds * cells.size() > MAX_RUNS) {
      throw new InputException(
          "--seeds is %d, but must be from 1 to %d, since a sweep may have %d runs."
              .formatted(seeds, MAX_RUNS / cells.size(), MAX_RUNS));
    }
    this.cells = cells;
    this.seeds = seeds;
    this.threads = threads;
    List<Map<String, InputException>> unused = cells.stream().map(this::check).toList();
    for (int at = 0; at < cells.size(); at++) {
      Cell cell = cells.get(at);
      unused
          .get(at)
          .forEach(
              (key, refusal) -> {
                // A fixed key need only serve some cells. A varied one would make equal cells.
                if (cell.labels().containsKey(key)
                    || unused.stream().allMatch(keys -> keys.containsKey(key))) {
                  throw about(cell, refusal);
                }
              });
    }
  }

  /** Returns the refusals of the keys that have no effect in this cell. */
  private Map<String, InputException> check(Cell cell) {
    try {
      return LocalExecutor.training(threads).unusedKeys(cell.config());
    } catch (InputException e) {
      throw about(cell, e);
    }
  }

  private static InputException about(Cell cell, InputException refusal) {
    return cell.labels().isEmpty()
        ? refusal
        : new InputException("With " + cell.title() + ": " + refusal.getMessage());
  }

  /** Trains on this machine, and goes on from whatever the folder holds. */
  public SweepResults run(Path path) throws IOException {
    try (SweepFolder folder = open(path)) {
      return finish(folder, LocalExecutor::new, message -> {});
    }
  }

  /** Locks a folder that is new, empty or holds a part of this sweep. */
  public SweepFolder open(Path path) throws IOException {
    return SweepFolder.open(path, runs());
  }

  /** Trains every run that is not yet finished, and goes on past those that fail. */
  public SweepResults finish(
      SweepFolder folder, Supplier<RunExecutor> executors, Consumer<String> onMessage)
      throws IOException {
    Map<String, String> failures = train(folder, executors, onMessage);
    List<CellResult> results = new ArrayList<>();
    for (Cell cell : cells) {
      Map<Path, RunResult> finished = new LinkedHashMap<>();
      for (Run run : cell.runs(seeds)) {
        if (!failures.containsKey(run.name())) {
          finished.put(folder.of(run), RunResult.read(folder.of(run)));
        }
      }
      results.add(new CellResult(cell, finished));
    }
    return new SweepResults(results, seeds, failures);
  }

  /** Returns why each failed run failed, by its name. */
  private Map<String, String> train(
      SweepFolder folder, Supplier<RunExecutor> executors, Consumer<String> onMessage) {
    List<Run> runs = runs();
    List<Run> left = runs.stream().filter(run -> !RunResult.isIn(folder.of(run))).toList();
    onMessage.accept(left.size() + " of " + runs.size() + " runs are left to train.");
    Map<String, String> failures = new ConcurrentSkipListMap<>();
    if (left.isEmpty()) {
      return failures;
    }
    var ended = new AtomicInteger(runs.size() - left.size());
    try (RunExecutor executor = executors.get();
        var workers = new Workers(executor.runsAtOnce(threads))) {
      workers.run(
          left.size(),
          (worker, index) -> {
            Run run = left.get(index);
            String outcome = "finished";
            try {
              executor.finish(
                  folder.configOf(run), folder.of(run), threadsFor(index, left.size(), threads));
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
              failures.put(run.name(), reason(e));
              outcome = "failed";
            }
            onMessage.accept(
                "[%d/%d] %s %s"
                    .formatted(ended.incrementAndGet(), runs.size(), run.name(), outcome));
          });
    }
    return failures;
  }

  /** Every cell's first seed comes first, so that a sweep stopped early has covered the grid. */
  private List<Run> runs() {
    return cells.stream()
        .flatMap(cell -> cell.runs(seeds).stream())
        .sorted(Comparator.comparingLong(Run::seed))
        .toList();
  }

  /** One thread a run wastes least. The last few runs share out the threads that would idle. */
  static int threadsFor(int index, int runs, int threads) {
    int last = runs % threads;
    return index < runs - last ? 1 : Math.floorDiv(threads + runs - 1 - index, last);
  }

  /** The message alone where it was written for users, and otherwise with the failure's kind. */
  private static String reason(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "out of memory. Train fewer runs at once with --threads, or allow more with SLOTWISE_OPTS=-Xmx16g.";
    }
    return Failures.isExplained(failure)
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }
}
