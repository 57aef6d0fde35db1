package slotwise.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.agent.onnx.TestVectors;
import slotwise.agent.slurm.LuaRule;
import slotwise.env.InputException;
import slotwise.experiment.kind.ScheduleTable;
import slotwise.experiment.sweep.SweepFolder;
import slotwise.train.run.RunFolder;

/** The kinds of file that a user can ask for. Each may replace only an earlier one of its kind. */
enum OutputFile {
  SCHEDULE(
      "--schedule", "schedule", ".csv", "^" + String.join(",", ScheduleTable.COMMON) + "[,\\r\\n]"),
  REPORT("--report", "report", ".html", "^<!doctype html>\\n<html lang=\"en\">.* Slotwise</title>"),
  /** The version of the format, and then the producer's name. */
  MODEL("--out", "ONNX model", ".onnx", "^\\x08.\\x12\\x08slotwise"),
  VECTORS("--vectors", "file of test vectors", ".json", "^" + Pattern.quote(TestVectors.BEGINNING)),
  SCRIPT("--out", "script", ".lua", "^" + LuaRule.BEGINNING);

  private static final int BYTES_TO_TELL = 16_384;
  private static final Pattern KNOWN_EXTENSION =
      Pattern.compile("\\.(csv|html|onnx|lua|policy|checkpoint|ya?ml|json|java|swf|gz)$");

  private final String option;
  private final String noun;
  private final String extension;
  private final Pattern beginning;

  OutputFile(String option, String noun, String extension, String beginning) {
    this.option = option;
    this.noun = noun;
    this.extension = extension;
    this.beginning = Pattern.compile(beginning, Pattern.DOTALL);
  }

  /**
   * Refuses, before any work, a file that could not be written or whose writing would lose data.
   */
  void check(Path file, List<Path> inputs) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null
        || !Files.isDirectory(folder)
        || (Files.exists(file) && !Files.isRegularFile(file))) {
      throw refusal(file, "is not a file in a folder that exists");
    }
    if (RunFolder.owns(file) || SweepFolder.owns(file)) {
      throw refusal(file, "is one of a run's or a sweep's own files");
    }
    if (Files.exists(file)) {
      checkReplacing(file, inputs);
    }
    Matcher known = KNOWN_EXTENSION.matcher(file.toString().toLowerCase(Locale.ROOT));
    if (known.find() && !known.group().equals(extension)) {
      throw refusal(file, "has the extension of another kind of file");
    }
    if (!Files.isWritable(folder)) {
      throw refusal(file, "is in a folder that you have no permission to write in");
    }
  }

  private void checkReplacing(Path file, List<Path> inputs) throws IOException {
    for (Path input : inputs) {
      if (Files.exists(input) && Files.isSameFile(file, input)) {
        throw refusal(file, "would overwrite an input");
      }
    }
    if (!Files.isWritable(file) || !Files.isReadable(file)) {
      throw refusal(file, "would overwrite a protected file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      var head = new String(in.readNBytes(BYTES_TO_TELL), StandardCharsets.ISO_8859_1);
      if (!head.isEmpty() && !beginning.matcher(head).lookingAt()) {
        throw refusal(
            file, "would overwrite a file that is not an earlier " + noun + " of Slotwise's");
      }
    }
  }

  private InputException refusal(Path file, String problem) {
    return new InputException(
        "%s %s %s. Name another %s file.".formatted(option, file, problem, extension));
  }
}
