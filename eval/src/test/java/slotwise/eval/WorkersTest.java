package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WorkersTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void interruptingTheCallerStopsAHelpersEndlessTask() {
    Thread caller = Thread.currentThread();
    var bothBegun = new Phaser(2);
    Workers.Task endlessOnAHelper =
        (worker, index) -> {
          bothBegun.arriveAndAwaitAdvance();
          if (worker > 0) {
            caller.interrupt();
            while (true) {
              Workers.checkInterrupt();
            }
          }
        };
    try (var workers = new Workers(2)) {
      assertThatThrownBy(() -> workers.run(2, endlessOnAHelper))
          .isInstanceOf(CancellationException.class);
    }
    assertThat(Thread.interrupted()).isTrue();
  }
}
