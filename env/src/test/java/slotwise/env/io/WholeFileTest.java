package slotwise.env.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
  @TempDir Path folder;

  @Test
  void targetChangesOnlyOnCommit() throws IOException {
    Path file = Files.writeString(folder.resolve("table.csv"), "old");
    try (WholeFile whole = WholeFile.open(file)) {
      whole.stream().write('a');
      assertEquals("old", Files.readString(file));
      whole.commit();
    }
    assertEquals("a", Files.readString(file));
  }

  @Test
  void closingWithoutCommitLeavesNothingBehind() throws IOException {
    try (WholeFile whole = WholeFile.open(folder.resolve("table.csv"))) {
      whole.stream().write('a');
    }
    try (var files = Files.list(folder)) {
      assertEquals(List.of(), files.toList());
    }
  }

  @Test
  void failureNamesTheTarget() {
    Path file = folder.resolve("missing/table.csv");
    var failure = assertThrows(UncheckedIOException.class, () -> WholeFile.writeString(file, "a"));
    assertTrue(failure.getMessage().startsWith("Could not write " + file + ": "));
  }
}
