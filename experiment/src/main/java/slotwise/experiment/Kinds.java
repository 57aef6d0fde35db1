package slotwise.experiment;

import java.util.List;
import slotwise.experiment.cluster.ClusterKind;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.log.LogKind;
import slotwise.experiment.pipeline.PipelineKind;

/** The kinds of environment. A new one is registered here, and nowhere else. */
public final class Kinds {
  /** Jobs on a simulated cluster of one machine or many, tick by tick. */
  public static final ClusterKind CLUSTER = new ClusterKind();

  /** A real cluster's job log, replayed event by event. */
  public static final LogKind LOG = new LogKind();

  /** Requests that are batched through shared stages. */
  public static final PipelineKind PIPELINE = new PipelineKind();

  /** The first is the kind of a config that names no base. */
  public static final List<EnvironmentKind<?, ?, ?>> ALL = List.of(CLUSTER, LOG, PIPELINE);

  private Kinds() {}

  /** Says which of the config's keys have no effect. */
  public static UnusedKeys.Finder unusedKeys(Config config) {
    return of(config).unusedKeys();
  }

  /** The kind that a config is for. */
  public static EnvironmentKind<?, ?, ?> of(Config config) {
    return ALL.stream()
        .filter(kind -> kind.schema().equals(config.schema()))
        .findFirst()
        .orElseThrow();
  }
}
