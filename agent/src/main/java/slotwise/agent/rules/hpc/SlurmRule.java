package slotwise.agent.rules.hpc;

import java.util.function.Function;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.hpc.PerCluster;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogState;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmSetup;

/**
 * Slurm's scheduler, after the documentation and source of version 22.05. This class keeps its
 * clocks. A pass is left out if nothing has changed since the last of its kind, or if no job fits.
 */
public final class SlurmRule implements Policy<ClusterState> {
  /**
   * A log has whole seconds. Within a second, an end comes after both loops have looked one time in
   * three, and is then seen in the next.
   */
  private static final int ENDS_PER_LATE_END = 3;

  private final PerCluster<Controller> controllers;

  /** The function makes the source of site factors for a cluster, anew for each episode. */
  public SlurmRule(SlurmSetup setup, LogScale scale, Function<LogState, SiteFactors> siteFactors) {
    controllers = new PerCluster<>(state -> new Controller(state, setup, scale, siteFactors));
  }

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    return controllers.of((LogState) cluster).nextAction();
  }

  private static final class Controller implements JobListener {
    private final LogState state;
    private final SlurmSetup setup;
    private final LogScale scale;
    private final Function<LogState, SiteFactors> newSiteFactors;
    private final SlurmConf.MainLoop main;
    private final long backfillInterval;
    private final long priorityPeriod;
    private final JobHistory.Cursor events;
    private SiteFactors siteFactors = SiteFactors.NONE;
    private SlurmQueue queue;
    private SlurmPasses passes;
    private long time; // Of the event in hand.
    private long epoch;
    private long lastTimedPass;
    // When each kind of pass is next due, or NEVER.
    private long quickPassAt;
    private long batchPassAt;
    private long fullPassAt;
    private long backfillAt;
    private long lastFullPass;
    private long lastBackfill;
    private long lastPoll;
    private long ends;
    private long lateSecond; // The last in which a job ended after the loops had looked.

    Controller(
        LogState state,
        SlurmSetup setup,
        LogScale scale,
        Function<LogState, SiteFactors> newSiteFactors) {
      this.state = state;
      this.setup = setup;
      this.scale = scale;
      this.newSiteFactors = newSiteFactors;
      main = setup.conf().mainLoop();
      backfillInterval = setup.conf().backfill().interval();
      priorityPeriod = setup.conf().priorities().period();
      events = state.history().new Cursor(this);
      queue = new SlurmQueue(state, setup, scale);
      passes = new SlurmPasses(state, queue, setup.conf().backfill());
    }

    int nextAction() {
      events.catchUp(state.now());
      if (state.filledSlots() == 0) {
        return Environment.MOVE_ON;
      }
      if (tick(siteFactors.pollSeconds(), lastPoll) == time) {
        lastPoll = time;
        siteFactors.poll(this::setSiteFactor);
      }
      int action = passes.nextAction();
      while (action == Environment.MOVE_ON && state.mayFitAny() && beginDuePass()) {
        action = passes.nextAction();
      }
      if (action == Environment.MOVE_ON) {
        state.wakeAt(
            Math.min(
                state.mayFitAny() ? nextPass() : Timeline.NEVER,
                tick(siteFactors.pollSeconds(), time)));
      }
      return action;
    }

    private boolean beginDuePass() {
      if (fullPassAt == time || batchPassAt == time || quickPassAt == time) {
        passes.beginMain(fullPassAt == time ? Long.MAX_VALUE : main.depth());
        quickPassAt = Timeline.NEVER;
        if (batchPassAt == time) {
          lastTimedPass = time;
          batchPassAt = Timeline.NEVER;
        }
        if (fullPassAt == time) {
          lastFullPass = time;
          fullPassAt = Timeline.NEVER;
        }
        return true;
      }
      if (backfillAt == time) {
        lastBackfill = time;
        backfillAt = Timeline.NEVER;
        passes.beginBackfill();
        return true;
      }
      return false;
    }

    private long nextPass() {
      long pass = Math.min(Math.min(batchPassAt, fullPassAt), backfillAt);
      boolean mayReorder = setup.conf().priorities().changeWithTime() && !state.isIdle();
      return mayReorder ? Math.min(pass, tick(priorityPeriod, time)) : pass;
    }

    /** A clock's first tick that is not in the past and comes after a time. NEVER if it is off. */
    private long tick(long interval, long after) {
      long from = Math.max(time, after + 1);
      return interval <= 0 ? Timeline.NEVER : from + Math.floorMod(epoch - from, interval);
    }

    private void noteChange() {
      fullPassAt = Math.min(fullPassAt, tick(main.interval(), Math.max(lateSecond, lastFullPass)));
      backfillAt = Math.min(backfillAt, tick(backfillInterval, Math.max(lateSecond, lastBackfill)));
    }

    /**
     * As after a submission: the main loop runs once batch_sched_delay has passed since it last
     * did.
     */
    private void askForPass() {
      noteChange();
      if (batchPassAt == Timeline.NEVER && main.interval() > 0) {
        long lastTick = time - 1 - Math.floorMod(time - 1 - epoch, main.interval());
        long soonest = Math.max(time, lateSecond + 1);
        batchPassAt =
            Math.min(
                Math.max(soonest, Math.max(lastTimedPass, lastTick) + main.batchDelay()),
                fullPassAt);
      }
    }

    private void setSiteFactor(int slot, long siteFactor) {
      if (queue.setSiteFactor(slot, siteFactor)) {
        askForPass();
      }
    }

    @Override
    public void reset() {
      siteFactors = newSiteFactors.apply(state);
      queue = new SlurmQueue(state, setup, scale);
      passes = new SlurmPasses(state, queue, setup.conf().backfill());
      time = 0;
      ends = setup.uptime();
      lateSecond = -1;
      epoch = Timeline.NEVER;
      lastTimedPass = -main.batchDelay();
      lastFullPass = lastBackfill = lastPoll = -1;
      quickPassAt = batchPassAt = fullPassAt = backfillAt = Timeline.NEVER;
    }

    @Override
    public void timePassed(double seconds) {
      long before = time;
      time += (long) seconds;
      passes.end();
      if (epoch == Timeline.NEVER) {
        return;
      }
      // A pass that was due while nothing fitted has been made, to no effect.
      if (batchPassAt < time) {
        lastTimedPass = batchPassAt;
        batchPassAt = Timeline.NEVER;
      }
      quickPassAt = Timeline.NEVER;
      fullPassAt = fullPassAt < time ? Timeline.NEVER : fullPassAt;
      backfillAt = backfillAt < time ? Timeline.NEVER : backfillAt;
      long lastRecalculation = time - Math.floorMod(time - epoch, priorityPeriod);
      if (lastRecalculation > before && setup.conf().priorities().changeWithTime()) {
        queue.recalculate(lastRecalculation);
        noteChange();
      }
    }

    @Override
    public void submitted(int job) {
      if (epoch == Timeline.NEVER) {
        epoch = time - setup.uptime();
      }
      int slot = state.history().slot(job);
      if (slot != LogState.NONE) {
        queue.add(job, slot, siteFactors.atSubmission(slot));
      }
      askForPass();
    }

    @Override
    public void started(int job) {
      queue.started(job, time);
      noteChange();
    }

    @Override
    public void finished(int job) {
      queue.finished(job, time);

      if (++ends % ENDS_PER_LATE_END == 0) {
        lateSecond = time;
      }
      askForPass();
      if (main.followsEpilogs() && main.interval() > 0) {
        quickPassAt = time;
      }
    }
  }
}
