package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot fit in memory is refused before any work, naming the key. */
class MemoryTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2g | eval pipelines --set workload.requests=20000000 | workload.requests is 20000000",
        "2g | train pipelines --set network.hidden=7000,7000 --device cpu | network.hidden is [7000, 7000]",
        "256m | eval deeprm --set eval.jobsets=200000 | eval.jobsets is 200000",
        "256m | train deeprm --set train.rollouts=1000 --set network.hidden=512,512 --device cpu | train.rollouts is 1000",
      })
  void isRefusedUpFront(String heap, String command, String key) throws Exception {
    List<Object> words = new ArrayList<>(List.of((Object[]) command.split(" ", -1)));
    if (command.startsWith("train")) {
      words.addAll(List.of("--out", folder.resolve("run")));
    }

    Cli.inOwnProcess(List.of("-Xmx" + heap), process -> {}, words.toArray())
        .refused(key, "GB of memory", "SLOTWISE_OPTS=-Xmx");

    assertThat(folder).isEmptyDirectory();
  }
}
