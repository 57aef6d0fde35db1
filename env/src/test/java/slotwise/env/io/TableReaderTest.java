package slotwise.env.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("table"), text);
  }

  @Test
  void whitespaceRowsSkipBlankLinesAndKeepTheirLineNumbers() throws IOException {
    try (var table = new WhitespaceReader(file("  a \t-12\r\n \r\n\r\n2.5e1 b"))) {
      assertThat(table.next()).isTrue();
      assertThat(table.cells()).containsExactly("a", "-12");
      assertThat(table.number(1)).hasValue(-12);
      assertThat(table.next()).isTrue();
      assertThat(table.number(0)).hasValue(25);
      assertThat(table.notA(1, "a number"))
          .hasMessageEndingWith("line 4: field 2 is \"b\", but must be a number.");
      assertThat(table.next()).isFalse();
    }
  }

  @Test
  void aLineWithoutEndIsRefused() throws IOException {
    try (var table = new WhitespaceReader(file("1 ".repeat(40_000)))) {
      assertThatThrownBy(table::next).hasMessageContaining("line 1: longer than 65536");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {"x,y#1.250#1.25", "x;y#1,25#1.25", "x;y#-.5#-0.5", "x|y#1234,500#1234.5"})
  void aNumberThatCanMeanOneThingIsRead(String header, String cell, double value)
      throws IOException {
    try (TableReader table =
        CsvReader.withColumns(file(header + "\n" + cell), List.of("x", "y"), "")) {
      table.next();
      assertThat(table.number(0)).hasValue(value);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {"x;y#1.250", "x;y#1,250", "x|y#1,250"})
  void aNumberThatCouldBeAThousandIsRefused(String header, String cell) throws IOException {
    try (TableReader table =
        CsvReader.withColumns(file(header + "\n" + cell), List.of("x", "y"), "")) {
      table.next();
      assertThatThrownBy(() -> table.number(0))
          .hasMessageContainingAll("line 2: x is", "thousands separator");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", ".", "NaN", "Infinity", "0x10", "1f", "1e999", "1 2"})
  void onlyFiniteDecimalsAreNumbers(String text) {
    assertThat(NumberParser.parse(text)).isEmpty();
  }
}
