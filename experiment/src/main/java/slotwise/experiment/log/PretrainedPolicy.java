package slotwise.experiment.log;

import slotwise.agent.file.Pretrained;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.scorer.ForecastLayout;

/** The log policy that comes with Slotwise. It is read when it is first used. */
final class PretrainedPolicy {
  static final SavedPolicy POLICY = Pretrained.orFile(LogKeys.ROOT);

  private PretrainedPolicy() {}

  static Predictor predictor() {
    return ((ForecastLayout) POLICY.layout()).predictor();
  }
}
