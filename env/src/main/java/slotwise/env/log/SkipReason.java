package slotwise.env.log;

/** Why a row of a log is not a job to replay. */
public enum SkipReason {
  JOB_STEP("a step of another job"),
  ARRAY_RANGE("a range of array tasks"),
  PARTIAL_RUN("a part of a job that was paused"),
  OTHER_RECORD("a record of another event"),
  COMMENT("a comment"),
  TOTAL("a row of totals"),
  CONTINUATION("the rest of the row above"),
  NEVER_STARTED("never started"),
  NOT_ENDED("had not ended"),
  NO_SUBMIT_TIME("no submit time"),
  NO_RUN_TIME("no run time"),
  NO_PROCESSORS("no processors"),
  DUPLICATE("a repeat of an earlier row"),
  NEEDS_NOTHING("needs none of the cluster's resources"),
  TOO_LARGE("larger than the cluster");

  private final String reason;

  SkipReason(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
