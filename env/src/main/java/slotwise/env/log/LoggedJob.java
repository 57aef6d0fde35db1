package slotwise.env.log;

import slotwise.env.workload.JobValues;

/**
 * The row that a reader has just read. Times are seconds, and what is unknown is not positive.
 * Readers reuse one instance.
 */
public final class LoggedJob {
  public String id = "";
  public String user = "";
  public String account = "";
  public String partition = "";
  public String qos = "";
  public String name = "";
  public String nodeList = "";

  /** The same text for the parts of a heterogeneous job. */
  public String group = "";

  /** Its numbers in the further columns of a table. */
  public JobValues values = JobValues.NONE;

  public double submit;
  public double eligible = -1;
  public double start = -1;
  public double runTime;
  public double estimate;
  public double cpu;
  public double memory;
  public double gpu;
  public double nodes;
  public double requestedNodes;

  /** A job cannot have become eligible before it was submitted, or after it started. */
  double arrival() {
    return Math.max(submit, start < 0 ? eligible : Math.min(eligible, start));
  }
}
