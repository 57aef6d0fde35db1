package slotwise.agent.hpc;

import slotwise.env.hpc.JobListener;

/** The part of a log policy that learns from finished jobs how long others will run. */
interface RunTimePredictor extends JobListener {
  /** What to expect of one job. Run times count as at least the slowdown's bound. */
  final class Prediction {
    /** The mean of 10 over the run time, which is what a second of waiting costs. */
    float urgency;

    float logRun;
    float run;
  }

  void predict(int job, Prediction out);

  /** The record of the job's kind: its user's jobs with the same estimate and size. */
  JobGroup kind(int job);
}
