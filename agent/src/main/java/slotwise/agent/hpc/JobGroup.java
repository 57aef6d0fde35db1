package slotwise.agent.hpc;

/** How a group of similar jobs has run so far. The averages favour the latest jobs. */
final class JobGroup {
  /** Jobs with a similar estimate, the user's, the user's with this estimate, and this kind. */
  static final int LEVELS = 4;

  static final int USER_LEVEL = 1;

  final JobGroup[] levels = new JobGroup[LEVELS]; // For a kind, the groups that hold it.
  boolean hasLevels;
  long key;
  float trust; // How much the group counts against the wider ones.
  float urgency;
  float logRun;
  float run;
  int finished;
  float lastRun;
  long lastFinish;
  int running;
  long runningSince; // Since when some have been running and none has finished.
}
