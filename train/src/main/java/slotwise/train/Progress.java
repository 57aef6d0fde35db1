package slotwise.train;

import java.util.OptionalDouble;

/**
 * One iteration's figures. Scores are the mean objective per job, so lower is better.
 *
 * @param iteration updates made so far
 * @param steps training steps so far
 * @param seconds time spent training so far, with validation
 * @param entropy of the policy at a typical decision, in nats
 */
public record Progress(
    int iteration,
    long steps,
    double seconds,
    double trainingScore,
    double entropy,
    double gradientNorm,
    OptionalDouble validationScore) {}
