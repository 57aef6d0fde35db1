package slotwise.eval;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import slotwise.env.InputException;

/** A fixed set of threads, of which the caller is one, that share out numbered tasks. */
public final class Workers implements AutoCloseable {
  /** One task. No two tasks run on the same worker at once, so a worker can own scratch space. */
  @FunctionalInterface
  public interface Task {
    void run(int worker, int index);
  }

  private final int count;
  private final ExecutorService helpers;
  private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();

  public Workers(int count) {
    if (count < 1) {
      throw new InputException("The number of threads is " + count + ", but must be at least 1.");
    }
    this.count = count;
    helpers = Executors.newFixedThreadPool(count, this::newThread);
  }

  private Thread newThread(Runnable work) {
    var thread = new Thread(work);
    threads.add(thread);
    return thread;
  }

  /** Long loops call this, so that interrupting a thread stops its work. */
  public static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The thread was interrupted.");
    }
  }

  public int count() {
    return count;
  }

  /** Starts tasks in index order, and returns when all have ended or one has failed. */
  public void run(int tasks, Task task) {
    var next = new AtomicInteger();
    var helping = new CompletableFuture<?>[Math.max(0, Math.min(count, tasks) - 1)];
    for (int i = 0; i < helping.length; i++) {
      int worker = i + 1;
      helping[i] = CompletableFuture.runAsync(() -> work(worker, next, tasks, task), helpers);
    }
    try {
      work(0, next, tasks, task);
    } finally {
      await(CompletableFuture.allOf(helping));
    }
  }

  /** Applies the function to each item as a task, and keeps the items' order. */
  public <T, R> List<R> map(List<T> items, Function<T, R> function) {
    List<@Nullable R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
    run(items.size(), (worker, index) -> results.set(index, function.apply(items.get(index))));
    return results.stream().map(Objects::requireNonNull).toList();
  }

  private static void work(int worker, AtomicInteger next, int tasks, Task task) {
    try {
      for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) {
        checkInterrupt();
        task.run(worker, index);
      }
    } finally {
      next.set(tasks); // After a failure, the others stop too.
    }
  }

  /** An interrupt is passed on to the helpers, which are then still waited for. */
  private void await(CompletableFuture<?> work) {
    try {
      work.exceptionally(failure -> null).get();
    } catch (InterruptedException | ExecutionException e) {
      threads.forEach(Thread::interrupt);
      Thread.currentThread().interrupt();
    }
    try {
      work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    helpers.shutdown();
  }
}
