package slotwise.env.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.env.InputException;
import slotwise.env.hpc.PreparedLog;

/** Seeded mutations of each format either load with every row accounted for, or are refused. */
class LogFuzzTest {
  private static final int MUTANTS = 200;
  private static final List<String> SPLICES =
      List.of(
          ",",
          ";",
          "|",
          "\t",
          " ",
          "\n",
          "\r",
          "\"",
          "-",
          ".",
          ":",
          "=",
          "/",
          "\0",
          "\uFEFF",
          "-1",
          "1e99",
          "NaN",
          "99999999999999999999",
          "0.0000001",
          "[",
          "Unknown",
          "31/02/2024",
          "13/01/2024",
          "K",
          "gres/gpu=",
          "x".repeat(70_000));

  @TempDir private Path folder;

  static Stream<String> samples() throws IOException {
    List<String> samples =
        new ArrayList<>(List.of(LogSamples.SWF, LogSamples.SACCT, LogSamples.CSV));
    for (String name :
        List.of(
            "swf-partial-yes.swf",
            "line-break.txt",
            "pipe-shifts-columns.txt",
            "fixed-width.txt",
            "sacct-json.json",
            "torque.log",
            "lsf-10.acct",
            "univa.txt",
            "batsim.json")) {
      samples.add(Files.readString(LogSamples.file(name), StandardCharsets.ISO_8859_1));
    }
    return samples.stream();
  }

  @ParameterizedTest(name = "sample {index}")
  @MethodSource("samples")
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aMutantLoadsOrIsRefusedClearly(String sample) throws IOException {
    int loaded = 0;
    Path file = folder.resolve("mutant");
    for (int seed = 0; seed < MUTANTS; seed++) {
      Files.write(file, mutant(sample, new SplittableRandom(seed)));
      try {
        JobLog log = LogReader.read(file, LogOptions.AUTO);
        PreparedLog replay =
            PreparedLog.of(
                log,
                Map.of(Resource.CPU, 16),
                PreparedLog.Estimates.USER,
                PreparedLog.TooLarge.SKIP);
        int skipped = replay.skipped().values().stream().mapToInt(Integer::intValue).sum();
        assertThat(replay.jobs().size() + skipped).as("seed %d", seed).isEqualTo(log.rows());
        loaded++;
      } catch (InputException e) {
        assertThat(e.getMessage())
            .as("seed %d", seed)
            .startsWith(file.toString())
            .hasLineCount(1)
            .hasSizeLessThan(1_500);
      }
    }
    assertThat(loaded).isBetween(MUTANTS / 50, MUTANTS - MUTANTS / 50);
  }

  private static byte[] mutant(String sample, RandomGenerator random) throws IOException {
    var text = new StringBuilder(sample);
    for (int edits = 1 + random.nextInt(3); edits > 0 && text.length() > 0; edits--) {
      int from = random.nextInt(text.length());
      int to = Math.min(text.length(), from + random.nextInt(12));
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(from);
        case 1 -> text.delete(from, to);
        case 2 -> text.insert(random.nextInt(text.length()), text.substring(from, to));
        case 3 -> text.setCharAt(from, (char) random.nextInt(0x200));
        case 4 -> text.replace(from, to, SPLICES.get(random.nextInt(SPLICES.size())));
        default -> text.insert(from, SPLICES.get(random.nextInt(SPLICES.size())));
      }
    }
    byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
    if (random.nextInt(5) == 0) {
      bytes = LogSamples.zipped(bytes);
      bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(2);
    }
    return bytes;
  }
}
