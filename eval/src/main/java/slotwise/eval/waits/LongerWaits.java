package slotwise.eval.waits;

/**
 * The jobs that wait far longer under one policy than the very same jobs do under another.
 *
 * @param jobs how many do, at least one
 * @param jobsFarShorter how many wait far longer under the other policy
 * @param worst the one that loses most time, as in "job 12"
 * @param worstWait its wait, in the environment's unit of time
 * @param otherWait its wait under the other policy
 */
public record LongerWaits(
    int jobs, int jobsFarShorter, String worst, double worstWait, double otherWait) {}
