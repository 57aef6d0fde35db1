package slotwise.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.env.InputException;
import slotwise.train.DeviceChoice.Request;
import slotwise.train.DeviceChoice.Route;
import slotwise.train.cuda.Card;

class DeviceChoiceTest {
  @ParameterizedTest
  @CsvSource({
    "70, 11060, true, ND4J_CUDA",
    "89, 13000, true, ND4J_CUDA",
    "90, 13000, true, CUBLAS",
    "120, 13010, false, CUBLAS"
  })
  void eachCardTakesTheRouteThatHasCodeForIt(
      int capability, int driver, boolean hasNd4jCuda, Route route) {
    assertThat(DeviceChoice.routeTo(new Card("card", capability, driver), hasNd4jCuda))
        .isEqualTo(route);
  }

  @ParameterizedTest
  @CsvSource({
    "35, 11060, true, is too old",
    "80, 11040, true, this one supports 11.4",
    "80, 12000, false, -Pcuda",
    "90, 12080, true, a driver for CUDA 13.0"
  })
  void whatIsMissingIsNamed(int capability, int driver, boolean hasNd4jCuda, String message) {
    assertThatThrownBy(
            () -> DeviceChoice.routeTo(new Card("card", capability, driver), hasNd4jCuda))
        .hasMessageContaining(message);
  }

  @Test
  void autoKeepsASmallNetworkOnTheCpu() {
    assertThat(DeviceChoice.of(Request.AUTO, Fixtures.layout("image"), List.of(20)).description())
        .contains("the CPU", "this small");
  }

  @Test
  void cudaIsRefusedWhereAutoFallsBack() {
    DeviceChoice auto =
        DeviceChoice.of(Request.AUTO, Fixtures.layout("image"), List.of(1024, 1024));
    assumeTrue(auto.route() == Route.CPU, "This machine has a usable GPU");
    assertThat(auto.description()).contains("No GPU can be used");
    assertThatThrownBy(() -> DeviceChoice.of(Request.CUDA, Fixtures.layout("image"), List.of(20)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("--device cuda cannot run");
  }
}
