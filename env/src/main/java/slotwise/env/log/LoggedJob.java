package slotwise.env.log;

/**
 * The row that a reader has just read. Times are seconds, and what is unknown is not positive.
 * Readers reuse one instance.
 */
final class LoggedJob {
  String id = "";
  String user = "";
  double submit;
  double runTime;
  double estimate;
  double cpu;
  double memory;
  double gpu;
}
