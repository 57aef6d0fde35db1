package slotwise.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import slotwise.env.InputException;
import slotwise.experiment.config.Config;
import slotwise.experiment.sweep.RunExecutor;

/**
 * Trains each run as a Spark job of one task, so that a run fails alone and is saved as soon as it
 * ends. Files travel through Spark, so the machines need share no disk.
 */
final class SparkExecutor implements RunExecutor {
  /** Each takes a waiting thread of the driver's. */
  private static final int JOBS_AT_ONCE = 1_000;

  private static final long MAX_INPUT_BYTES = 2_000_000_000;

  private final JavaSparkContext spark;
  private final Map<Path, Broadcast<byte[]>> sent = new HashMap<>();

  SparkExecutor() {
    var conf =
        new SparkConf()
            .setIfMissing("spark.log.level", "WARN")
            // A site may default to Kryo, which cannot send records.
            .set("spark.serializer", "org.apache.spark.serializer.JavaSerializer")
            // As in the launcher: each native call has one thread, so their pools would only spin.
            .setExecutorEnv("OMP_NUM_THREADS", "1")
            .setExecutorEnv("OPENBLAS_NUM_THREADS", "1");
    if (conf.get("spark.submit.deployMode", "client").equals("cluster")) {
      throw new InputException(
          "--deploy-mode cluster would leave the results on one of the cluster's machines. Use client.");
    }
    spark = new JavaSparkContext(conf);
  }

  @Override
  public int runsAtOnce(int threads) {
    return JOBS_AT_ONCE;
  }

  @Override
  public void finish(Config config, Path folder, int threads) throws IOException {
    List<RemoteRun.Input> inputs = new ArrayList<>();
    for (Map.Entry<String, Path> file : config.files().entrySet()) {
      inputs.add(
          new RemoteRun.Input(
              file.getKey(), file.getValue().getFileName().toString(), send(file.getValue())));
    }
    Broadcast<FolderCopy> start =
        spark.broadcast(Files.exists(folder) ? FolderCopy.of(folder) : FolderCopy.ofNewRun(config));
    RemoteRun.Outcome outcome;
    try {
      spark.setJobDescription(folder.getFileName().toString());
      outcome =
          spark
              .parallelize(List.of(new RemoteRun(start, inputs, config.javaSources())), 1)
              .map(RemoteRun::finish)
              .first();
    } catch (Exception e) { // Scala throws SparkException without declaring it.
      throw new IOException(e.toString().lines().findFirst().orElseThrow(), e);
    } finally {
      start.destroy();
    }
    outcome.folder().writeTo(folder);
    if (outcome.failure() != null) {
      throw new IOException(outcome.failure());
    }
  }

  /** A file goes to each executor once, however many runs read it. */
  private synchronized Broadcast<byte[]> send(Path file) throws IOException {
    Broadcast<byte[]> bytes = sent.get(file);
    if (bytes == null) {
      if (Files.size(file) > MAX_INPUT_BYTES) {
        throw new IOException(file + " is over 2 GB, which is the limit on Spark. Gzip it.");
      }
      bytes = spark.broadcast(Files.readAllBytes(file));
      sent.put(file, bytes);
    }
    return bytes;
  }

  @Override
  public void close() {
    spark.close();
  }
}
