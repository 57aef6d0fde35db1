package slotwise.agent.file;

import java.util.List;
import slotwise.agent.hpc.LogLayout;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.observe.Layout;
import slotwise.env.packing.PackingLayout;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.PipelineLayout;

/**
 * The layouts that a policy file can hold. To add one, add an entry to {@link #ALL}.
 *
 * @param id the key of the layout's settings in a file's header
 * @param featureVersion raised whenever the meaning of an input changes, since old weights of the
 *     same width would still run, but badly
 * @param networkType what a config calls a network on this layout
 */
public record LayoutType(
    String id, int featureVersion, String networkType, Class<? extends Layout<?>> layoutClass) {
  /** Files and ONNX models leave this version unsaid. */
  public static final int FIRST_VERSION = 1;

  static final List<LayoutType> ALL =
      List.of(
          new LayoutType("image", 1, "image", ImageLayout.class),
          new LayoutType("scorer", 1, "scorer", ScorerLayout.class),
          new LayoutType("packing", 1, "packing", PackingLayout.class),
          new LayoutType("log", 1, "logScorer", LogLayout.class),
          new LayoutType("forecast", 1, "forecastScorer", ForecastLayout.class),
          new LayoutType("pipeline", 1, "pipelineScorer", PipelineLayout.class),
          new LayoutType("paced", 1, "pacedScorer", PacedLayout.class));

  public static LayoutType of(Layout<?> layout) {
    return ALL.stream()
        .filter(type -> type.layoutClass.isInstance(layout))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("LayoutType does not list " + layout));
  }
}
