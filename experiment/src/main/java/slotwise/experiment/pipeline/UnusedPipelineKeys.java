package slotwise.experiment.pipeline;

import java.util.List;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.config.WorkloadKeys;

/** Says which keys of a pipeline's config have no effect. */
public final class UnusedPipelineKeys {
  private UnusedPipelineKeys() {}

  public static void find(Config config, Usage usage, UnusedKeys unused) {
    if (config.workloadFile().isPresent()) {
      unused.add(
          "it is for Poisson arrivals, and these come from a file",
          PipelineKeys.REQUESTS,
          PipelineKeys.EPISODES);
    } else {
      unused.add(
          "it is for a file of arrivals, and none is named",
          PipelineKeys.COLUMN,
          PipelineKeys.TIME_UNIT,
          PipelineKeys.DATES,
          WorkloadKeys.PART);
    }
    if (config.get(PipelineKeys.MEASUREMENTS).isEmpty()) {
      unused.add(
          "pipeline.measurements names no file", PipelineKeys.STAGE_FIT, PipelineKeys.INPUT_SIZE);
    }
    if (!usage.runsAny("grandslam")) {
      // Networks and users' rules see the budgets that the reference batch gives.
      unused.addSection("the rule grandslam is not run", "grandslam", PipelineKeys.REFERENCE_BATCH);
    }
    if (config.get(PipelineKeys.DYNAMIC_BATCHING)) {
      unused.add("grandslam.dynamicBatching is true", PipelineKeys.FIXED_BATCH);
    } else {
      unused.add(
          "grandslam.dynamicBatching is false",
          PipelineKeys.COMPLETION_ESTIMATES,
          PipelineKeys.WHEN_LATE);
    }
    if (!usage.runsAny("ed-30", "ed-50", "ed-dyn")) {
      unused.addSection("none of the ed rules is run", "ed");
    }
  }

  /** Refuses the keys of a stage that no application's paths name. */
  static void refuse(Config config, List<String> usedStages) {
    UnusedKeys.refuse(
        config,
        "no application passes through that stage",
        setting ->
            config.isOption(setting)
                && setting.key().startsWith("stages.")
                && usedStages.stream()
                    .noneMatch(stage -> setting.key().startsWith("stages." + stage + ".")));
  }
}
