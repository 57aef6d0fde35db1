package slotwise.train.run;

import java.util.Map;
import java.util.Optional;
import slotwise.agent.file.Origin;
import slotwise.env.cluster.Window;
import slotwise.env.observe.Layout;
import slotwise.train.algorithm.TrainingConfig;

/**
 * What every policy of a run has in common.
 *
 * @param config the config as a policy may carry it to other people
 * @param userCode the digest of each class of a user's that the run has, by its name
 */
public record PolicyMetadata(
    Layout<?> layout,
    Optional<Window> window,
    TrainingConfig recipe,
    String config,
    String workloadSha256,
    Map<String, Origin.Span> traits,
    Map<String, String> userCode) {}
