package slotwise.env.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.env.InputException;
import slotwise.env.io.Timestamps;
import slotwise.env.pipeline.Application.Step;

class PipelineFilesTest {
  private static final Path REFERENCE = Path.of("../../shared/data/requests");
  private static final List<Application> APPLICATIONS =
      Stream.of("chat", "search")
          .map(
              name ->
                  new Application(name, 1, 1, List.of(new Step(0, Latency.line(1, 1), 0, 1, 0))))
          .toList();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "IMC, 27.8, 44.26, 0.999", "AP, 13.0, 4.68, 0.998", "FACED, 10.8, 8.21, 1.000",
        "FACER, 19.6, 1.57, 0.981",
    "NLU, 27.5, 6.93, 0.994", "QA, 252.5, 7.75, 0.978", "SL, 444.5, 7.58, 0.953",
        "NoSQL, 38.3, 0.52, 0.631"
  })
  void grandslamsMeasurementsGiveTheKnownFits(
      String stage, double alpha, double beta, double rSquared) {
    assumeTrue(Files.isDirectory(REFERENCE), "The reference data is absent");
    LatencyFit fit =
        Measurements.read(REFERENCE.resolve("grandslam-stage-latency.csv")).fit(stage, "");
    assertThat(fit.alphaMs()).isCloseTo(alpha, within(0.05));
    assertThat(fit.betaMs()).isCloseTo(beta, within(0.005));
    assertThat(fit.rSquared()).isCloseTo(rSquared, within(0.0005));
  }

  @Test
  void theBurstyTraceHasItsKnownShape() {
    assumeTrue(Files.isDirectory(REFERENCE), "The reference data is absent");
    Trace trace = read(REFERENCE.resolve("AzureLLMInferenceTrace_code.csv"), Trace.Unit.AUTO);
    assertThat(trace.size()).isEqualTo(8819);
    assertThat(trace.spanSeconds()).isCloseTo(3435.9, within(0.05));
    assertThat(trace.seconds(1)).isCloseTo(0.052, within(1e-6));
  }

  @Test
  void eachInputSizeGetsItsOwnLine() throws IOException {
    Measurements measurements =
        Measurements.read(
            file(
                "Timings\n\nStage;Batch;Input size;Latency (ms)\nA;1;small;1,0\nA;2;small;3\nA;3;small;2\na;1;Large;30\nA;5;large;70\n"));
    LatencyFit small = measurements.fit("A", "small");
    assertThat(List.of(small.alphaMs(), small.betaMs(), small.rSquared()))
        .containsExactly(1.0, 0.5, 0.25);
    assertThat(IntStream.of(1, 2, 3, 5).mapToDouble(small.interpolated()::ms))
        .containsExactly(1.0, 3.0, 2.0, 3.0);
    assertThat(measurements.fit("A", "large").line()).isEqualTo(Latency.line(20, 10));
    assertThat(measurements.fit("A", "large").interpolated().ms(2)).isEqualTo(40);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "`` | %d.5 | AUTO",
        "`` | %d,5 | AUTO",
        "`` | 2024-03-01T09:00:%02d.25Z | AUTO",
        "id,TIMESTAMP | 7,2024-03-01 09:00:%02d.1234567 | AUTO",
        "Time;note | 13/03/2024 09:00:%02d;x | AUTO",
        "date,time | 2024-03-01,09:00:%02d | AUTO",
        "arrival | 17000000%02d500 | MILLISECONDS"
      })
  void timesMayBeSpelledManyWaysAndInAnyOrder(String header, String row, Trace.Unit unit)
      throws IOException {
    Trace trace = read(file(header + "\n" + rows(row)), unit);
    assertThat(IntStream.range(0, trace.size()).mapToDouble(trace::seconds).toArray())
        .containsExactly(IntStream.range(0, 12).asDoubleStream().toArray(), within(1e-6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "when,size | %d,1 | workload.column",
        "time | 17000000%02d500 | may not be seconds",
        "time | 45352.%02d | may not be seconds",
        "time | 01/02/2024 09:00:%02d | workload.dates",
        "time;x | 1,%03d;x | thousands separator",
        "time | soon%d | line 2: the time",
        "time,id | 5,%d | the same time",
        "time,application | %d,mail | \"mail\" is unknown"
      })
  void whatCannotBeToldIsRefused(String header, String row, String message) throws IOException {
    Path file = file(header + "\n" + rows(row));
    assertThatThrownBy(() -> read(file, Trace.Unit.AUTO))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,334.731|1334.731",
        "1.334,731|1334.731",
        "1 334,5|1334.5",
        "1 334|1334",
        "1.334.731|1334731",
        "1334,731|1334.731"
      })
  void thousandsSeparatorsAreReadWhereTheyCannotBeDecimalMarks(String cell, double value)
      throws IOException {
    Path file = file("stage;batch;latency_ms\nA;1;" + cell + "\nA;2;1\n");
    assertThat(Measurements.read(file).fit("A", "").points().get(0).ms()).isEqualTo(value);
  }

  @Test
  void aRequestKeepsItsApplicationWhenRowsAreSorted() throws IOException {
    Trace trace =
        read(file("time,application\n" + rows("%d,chat") + "\n0.5,Search"), Trace.Unit.AUTO);
    assertThat(IntStream.range(0, 3).map(trace::application)).containsExactly(0, 1, 0);
  }

  private static String rows(String row) {
    return IntStream.range(0, 12)
        .mapToObj(i -> String.format(Locale.ROOT, row, i * 5 % 12))
        .collect(Collectors.joining("\n"));
  }

  private static Trace read(Path file, Trace.Unit unit) {
    return TraceReader.read(
        file, new TraceReader.Options(Optional.empty(), unit, Timestamps.Order.AUTO), APPLICATIONS);
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("in.csv"), text);
  }
}
