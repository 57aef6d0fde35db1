package slotwise.spark;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** A standalone Spark master and two workers of one core each, as processes on loopback. */
final class SparkCluster implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String CLASSPATH = System.getProperty("sparkClasspath");
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private final Path home;
  private final String url;
  private final List<Process> started = new ArrayList<>();
  private final List<Process> workers = new ArrayList<>();

  SparkCluster(Path home) throws IOException, InterruptedException {
    this.home = home;
    Files.createDirectories(home.resolve("jars"));
    int port = freePort();
    url = "spark://" + LOOPBACK + ":" + port;
    try {
      start(
          "master",
          home,
          "org.apache.spark.deploy.master.Master",
          "--host",
          LOOPBACK,
          "--port",
          "" + port,
          "--webui-port",
          "0");
      for (String name : List.of("worker0", "worker1")) {
        workers.add(
            start(
                name,
                home,
                "org.apache.spark.deploy.worker.Worker",
                "--host",
                LOOPBACK,
                "--webui-port",
                "0",
                "--cores",
                "1",
                "--memory",
                "1g",
                "--work-dir",
                home.resolve(name).toString(),
                url));
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Runs the class that the spark-submit script runs. */
  Process submit(Path directory, List<String> arguments) throws IOException {
    Stream<String> options =
        Stream.of(
            "--master",
            url,
            "--executor-memory",
            "1g",
            "--conf",
            "spark.driver.host=" + LOOPBACK,
            "--conf",
            "spark.serializer=org.apache.spark.serializer.KryoSerializer", // As many sites have it.
            // No task starts until both workers can take one.
            "--total-executor-cores",
            "2",
            "--conf",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "--conf",
            "spark.scheduler.maxRegisteredResourcesWaitingTime=5min",
            System.getProperty("sparkJar"));
    return start(
        "driver",
        directory,
        "org.apache.spark.deploy.SparkSubmit",
        Stream.concat(options, arguments.stream()).toArray(String[]::new));
  }

  /** As when its machine dies: the worker and its executor get no chance to say so. */
  void kill(int worker) {
    kill(workers.get(worker));
  }

  /** The files of this name on the worker's disk, where its executors work. */
  List<Path> filesOn(int worker, String name) {
    return Stream.of("worker" + worker, "worker" + worker + "-scratch")
        .flatMap(folder -> under(home.resolve(folder).toFile()))
        .filter(file -> file.getName().equals(name))
        .map(File::toPath)
        .toList();
  }

  String output(String process) throws IOException {
    return Files.readString(home.resolve(process + ".out"));
  }

  String log(String process) throws IOException {
    return Files.readString(home.resolve(process + ".err"));
  }

  @Override
  public void close() {
    started.forEach(SparkCluster::kill);
  }

  private Process start(String name, Path directory, String mainClass, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(JAVA.toString(), "-cp", CLASSPATH));
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1", // Starts sooner.
            "-XX:+UseSerialGC",
            // Only the driver's page can be turned off. The others bind to SPARK_LOCAL_IP.
            "-Dspark.ui.enabled=false",
            "-Dspark.ui.killEnabled=false",
            "-Dspark.master.rest.enabled=false",
            mainClass));
    command.addAll(List.of(arguments));
    var builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(home.resolve(name + ".out").toFile())
            .redirectError(home.resolve(name + ".err").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SPARK_HOME",
                home.toString(),
                "SPARK_CONF_DIR",
                home.resolve("conf").toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_DIST_CLASSPATH",
                CLASSPATH,
                "SPARK_LOCAL_IP",
                LOOPBACK,
                "SPARK_LOCAL_HOSTNAME",
                LOOPBACK,
                "SPARK_LOCAL_DIRS",
                home.resolve(name + "-scratch").toString()));
    Process process = builder.start();
    started.add(process);
    return process;
  }

  private static void kill(Process process) {
    List<ProcessHandle> family =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    family.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  /** Unlike Files.walk, it does not mind files that go while it looks. */
  private static Stream<File> under(File file) {
    File[] children = file.listFiles();
    return children == null ? Stream.of(file) : Stream.of(children).flatMap(SparkCluster::under);
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
