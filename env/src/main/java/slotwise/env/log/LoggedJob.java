package slotwise.env.log;

/**
 * The row that a reader has just read. Times are seconds, and what is unknown is not positive.
 * Readers reuse one instance.
 */
public final class LoggedJob {
  public String id = "";
  public String user = "";
  public double submit;
  public double runTime;
  public double estimate;
  public double cpu;
  public double memory;
  public double gpu;
}
