package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive's Python example, which follows the manual, makes the Java policy's decisions. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Drives the POSIX launcher")
class OnnxExampleIT {
  @TempDir Path folder;

  @Test
  void itDrivesTheLogPolicyFromEventsAlone() throws Exception {
    String python = Installation.requirePython("onnxruntime", "numpy");
    Installation.copy("examples", folder);
    Installation.start(
            folder, Installation.slotwise("export hpc-log --out p.onnx --vectors v.json"))
        .finish()
        .succeeded();

    Cli checked =
        Installation.start(
                folder, List.of(python, "examples/onnx/check_vectors.py", "p.onnx", "v.json"))
            .finish();

    assertThat(checked.exit()).as(checked.err()).isZero();
    assertThat(checked.out()).contains("from the events alone");
  }
}
