package slotwise.agent.hpc.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.observe.Observations;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobRequest;
import slotwise.env.workload.Jobset;

/** Sorts a cluster's jobs into kinds, and keeps each kind's queue and record up to date. */
final class JobKinds implements JobListener {
  /** A job that follows one of its kind within this time tells nothing new. */
  private static final long BURST_SECONDS = 60;

  private static final float BRIEF_SECONDS = 60;

  private final JobHistory jobs;
  private final Map<Long, JobKind> kinds = new HashMap<>();
  private final Map<Long, RunGroup> groups = new HashMap<>();
  private final List<JobKind> byJob = new ArrayList<>();
  private final BitSet hasLeft = new BitSet();
  private int[] nextOfKind = new int[0];
  private long changes;

  JobKinds(JobHistory jobs) {
    this.jobs = jobs;
  }

  JobKind of(int job) {
    return byJob.get(job);
  }

  @Override
  public void reset() {
    kinds.clear();
    groups.clear();
    byJob.clear();
    hasLeft.clear();
  }

  @Override
  public void submitted(int job) {
    long now = jobs.submitTime(job);
    JobKind kind = classify(job);
    byJob.add(kind);
    if (job == nextOfKind.length) {
      nextOfKind = Arrays.copyOf(nextOfKind, Observations.grown(job));
    }
    if (kind.waiting == 0 || now - kind.own.changedAt > BURST_SECONDS) {
      kind.noteSubmission(now);
      change(kind.own, now);
    }
    kind.batch = kind.waiting > 0 || now - kind.lastSubmit <= BURST_SECONDS ? kind.batch + 1 : 1;
    kind.lastSubmit = now;
    if (kind.waiting++ == 0) {
      kind.first = job;
    } else {
      nextOfKind[kind.last] = job;
    }
    kind.last = job;
    kind.user.lastSubmit = now;
  }

  @Override
  public void started(int job) {
    long now = jobs.startTime(job);
    JobKind kind = of(job);
    leaveQueue(job);
    if (kind.running() == 0) {
      change(kind.own, now);
    }
    kind.own.started(now);
    kind.sameEstimate.started(now);
    kind.sameProgram.started(now);
    kind.user.started(now);
    kind.project.started(now);
  }

  @Override
  public void finished(int job) {
    long now = jobs.finishTime(job);
    JobKind kind = of(job);
    float seconds = (float) jobs.runTime(job);
    float run = Scales.duration(seconds);
    float brevity = BRIEF_SECONDS / (BRIEF_SECONDS + seconds);
    kind.own.finished(now, seconds, run, kind.scaledEstimate, brevity);
    kind.sameEstimate.finished(now, seconds, run, kind.scaledEstimate, brevity);
    kind.sameProgram.finished(now, seconds, run, kind.scaledEstimate, brevity);
    kind.user.finished(now, seconds, run, kind.scaledEstimate, brevity);
    kind.project.finished(now, seconds, run, kind.scaledEstimate, brevity);
    change(kind.user, now);
  }

  @Override
  public void cancelled(int job) {
    leaveQueue(job);
  }

  private void leaveQueue(int job) {
    JobKind kind = of(job);
    hasLeft.set(job);
    kind.waiting--;
    while (kind.waiting > 0 && hasLeft.get(kind.first)) {
      kind.first = nextOfKind[kind.first];
    }
  }

  private void change(RunGroup group, long now) {
    group.changedAt = now;
    group.version = ++changes;
  }

  private JobKind classify(int job) {
    JobLabels labels = jobs.labels(job);
    JobRequest request = labels.request();
    int name = request.nameHash();
    long project = hash(hash(hash(1, request.account()), request.partition()), request.qos());
    long user = hash(2, labels.tenant());
    long size = user;
    for (int r = 0; r < jobs.resources(); r++) {
      size = hash(size, jobs.demand(job, r));
    }
    int estimate = jobs.hasEstimate(job) ? jobs.estimate(job) : Jobset.NO_ESTIMATE;
    long key = hash(hash(size ^ project, name), estimate);
    JobKind kind = kinds.get(key);
    if (kind == null) {
      kind =
          new JobKind(
              jobs,
              job,
              name != 0,
              group(user),
              group(hash(user + 1, estimate)),
              group(name == 0 ? size : hash(user + 2, name)),
              group(project));
      kinds.put(key, kind);
    }
    return kind;
  }

  private RunGroup group(long key) {
    return groups.computeIfAbsent(key, unused -> new RunGroup());
  }

  private static long hash(long hash, int value) {
    long mixed = (hash * 0x9E3779B97F4A7C15L + value) * 0xBF58476D1CE4E5B9L;
    return mixed ^ (mixed >>> 31);
  }
}
