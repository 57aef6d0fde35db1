package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One run of the command line, in this process. */
record Cli(int exit, String out, String err) {
  static Cli run(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(words);
    return new Cli(exit, out.toString(), err.toString());
  }

  /** Runs in a JVM of its own, with these options. The command must print little. */
  static Cli inOwnProcess(
      List<String> jvmOptions, Consumer<ProcessBuilder> setUp, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    Arrays.stream(arguments).map(Object::toString).forEach(command::add);
    var builder = new ProcessBuilder(command);
    setUp.accept(builder);
    Process process = builder.start();
    var err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    var out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Cli(process.waitFor(), out, err);
  }

  /** Trains for a moment, on few jobs. */
  static Cli train(String config, Path folder, Object... more) {
    Stream<Object> quick =
        Stream.of(
            "train",
            config,
            "--out",
            folder,
            "--format=json",
            "--set=train.iterations=6",
            "--set=train.validateEvery=3",
            "--set=eval.baselines=sjf");
    Stream<Object> few =
        List.of(more).contains("--workload")
            ? Stream.of()
            : Stream.of("--set=train.validationJobs=500", "--set=eval.jobsets=20");
    return run(Stream.of(quick, few, Arrays.stream(more)).flatMap(words -> words).toArray());
  }

  /** A short run of hpc-log. */
  static Cli trainOnLog(Path folder, Object... more) {
    Stream<Object> quick =
        Stream.of(
            "train",
            "hpc-log",
            "--out",
            folder,
            "--set=train.iterations=2",
            "--set=train.validateEvery=1",
            "--set=train.window=300",
            "--set=train.batchJobs=900",
            "--set=eval.baselines=easy,forecast");
    return run(Stream.concat(quick, Arrays.stream(more)).toArray());
  }

  Cli succeeded() {
    assertThat(exit).as(err).isZero();
    return this;
  }

  JsonObject json() {
    return JsonParser.parseString(succeeded().out).getAsJsonObject();
  }

  List<JsonObject> results() {
    return json().getAsJsonArray("results").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  /** Bad input gets exit code 2 and one line. */
  void refused(String... message) {
    assertThat(err).contains(message).hasLineCount(1);
    assertThat(out).isEmpty();
    assertThat(exit).isEqualTo(2);
  }
}
