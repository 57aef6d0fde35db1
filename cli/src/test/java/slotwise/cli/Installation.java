package slotwise.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import slotwise.env.Prerequisites;

/** The release archive, unpacked once outside the checkout, and its launcher as a real process. */
final class Installation {
  static final Path HOME = unpack();

  /** A run of a few seconds never repays the optimising compiler, except in the vector kernels. */
  private static final String SHORT_RUN =
      "-XX:+UnlockDiagnosticVMOptions -XX:-DisplayVMOutput -XX:CompilerDirectivesFile="
          + temporary(
              """
              [{match: ["slotwise/agent/network/*.*", "jdk/incubator/vector/*.*"], c2: {Exclude: false}},
               {match: "*.*", c2: {Exclude: true}}]
              """);

  private Installation() {}

  /** A started command. Its output goes to files in its working folder. */
  record Running(Process process, Path out, Path err) {
    Cli finish() throws IOException, InterruptedException {
      if (!process.waitFor(3, TimeUnit.MINUTES)) {
        process.destroyForcibly();
        throw new AssertionError("The command hangs");
      }
      return new Cli(process.exitValue(), Files.readString(out), Files.readString(err));
    }
  }

  static List<String> slotwise(String arguments) {
    return Stream.concat(
            Stream.of(HOME.resolve("bin/slotwise").toString()),
            Arrays.stream(arguments.split(" ", -1)))
        .toList();
  }

  static Running start(Path folder, List<String> command) throws IOException {
    return start(folder, command, System.getProperty("java.home"), SHORT_RUN);
  }

  /** The options are the JVM's, beyond the launcher's own. */
  static Running start(Path folder, List<String> command, String jdk, String options)
      throws IOException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("JAVA_HOME", jdk);
    builder.environment().put("SLOTWISE_OPTS", options);
    return new Running(builder.start(), out, err);
  }

  /** Copies a folder of the archive into another folder. */
  static void copy(String name, Path into) throws IOException {
    FileUtils.copyDirectoryToDirectory(HOME.resolve(name).toFile(), into.toFile());
  }

  static Path requireProgram(String name) {
    Optional<Path> program =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    Prerequisites.require(program.isPresent(), name);
    return program.orElseThrow();
  }

  /**
   * The python3 on the PATH, which must have these packages. Finding them is quicker than
   * importing.
   */
  static String requirePython(String... packages) throws IOException, InterruptedException {
    String python = requireProgram("python3").toString();
    String check =
        "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1].split())))";
    String names = String.join(" ", packages);
    Prerequisites.require(
        new ProcessBuilder(python, "-c", check, names).start().waitFor() == 0,
        "python3 with " + names);
    return python;
  }

  private static Path temporary(String text) {
    try {
      Path file = Files.writeString(Files.createTempFile("slotwise", ".json"), text);
      file.toFile().deleteOnExit();
      return file;
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static Path unpack() {
    try {
      Path folder = Files.createTempDirectory("slotwise with spaces");
      new ProcessBuilder("tar", "xzf", System.getProperty("archive"), "--strip-components=1")
          .directory(folder.toFile())
          .start()
          .waitFor();
      try (Stream<Path> files = Files.walk(folder)) {
        files.forEach(file -> file.toFile().deleteOnExit());
      }
      return folder;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
