package slotwise.env.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import slotwise.env.FileErrors;

class WholeFileTest {
  @TempDir Path folder;

  @Test
  void targetChangesOnlyOnCommit() throws IOException {
    Path file = Files.writeString(folder.resolve("table.csv"), "old");
    try (WholeFile whole = WholeFile.open(file)) {
      whole.stream().write('a');
      assertThat(file).hasContent("old");
      whole.commit();
    }
    assertThat(file).hasContent("a");
  }

  @Test
  void twoWritersLeaveOneWholeFile() throws IOException {
    Path file = folder.resolve("shared.csv");
    try (var first = WholeFile.open(file);
        var second = WholeFile.open(file)) {
      first.stream().write(new byte[] {1, 1, 1});
      second.stream().write(new byte[] {2});
      second.commit();
      assertThat(file).hasBinaryContent(new byte[] {2});
      first.commit();
    }
    assertThat(file).hasBinaryContent(new byte[] {1, 1, 1});
    assertThat(folder.toFile().list()).containsExactly("shared.csv");
  }

  @Test
  void aFailureGivesItsReasonAndNotTheTemporaryName() {
    Path file = folder.resolve("missing/out.csv");
    assertThatThrownBy(() -> WholeFile.writeString(file, ""))
        .hasMessage("Could not write " + file + ": no such file or folder");
    assertThat(FileErrors.reason(new AccessDeniedException("out.csv")))
        .isEqualTo("permission denied");
  }

  @Test
  void closingWithoutCommitLeavesNothingBehind() throws IOException {
    try (WholeFile whole = WholeFile.open(folder.resolve("table.csv"))) {
      whole.stream().write('a');
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void failureNamesTheTarget() {
    Path file = folder.resolve("missing/table.csv");
    assertThatThrownBy(() -> WholeFile.writeString(file, "a"))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageStartingWith("Could not write " + file + ": ");
  }
}
