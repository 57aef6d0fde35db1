package slotwise.agent.onnx;

import static slotwise.agent.onnx.VectorEpisode.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobRequest;
import slotwise.env.workload.Jobset;

/** A few users who keep a small pool busy. A state is the events since the state before. */
final class LogEpisode implements VectorEpisode<ClusterState>, JobListener {
  private static final HpcCluster POOL = new HpcCluster(List.of("cpu", "memory"), List.of(64, 256));
  private static final int JOBS = 300;
  private static final int USERS = 8;
  private static final int CROWD = 20;

  private final LogSimulator simulator = new LogSimulator(POOL, Objective.BOUNDED_SLOWDOWN);
  private final JobHistory jobs = simulator.state().history();
  private final JobHistory.Cursor cursor = jobs.new Cursor(this);
  private final List<Object> events = new ArrayList<>();

  @Override
  public Environment<ClusterState, ?> simulator() {
    var random = new Random(1);
    var names = new ColumnNames(List.of("weight", "deadline"));
    var log = new Jobset.Builder("", 2);
    int[] limits = new int[JOBS];
    long arrival = 0;
    for (int job = 0, habit = 0; job < JOBS; job++) {
      int user = habit % USERS;
      int limit = 900 << (habit % 5);
      int runTime = 1 + random.nextInt(random.nextInt(4) == 0 ? 60 : limit + limit / 10);
      limits[job] = user == 0 ? Jobset.NO_ESTIMATE : limit;
      log.add(arrival, runTime, 1 << (habit % 7), 2 + 5 * (habit % 11));
      log.label(
          job,
          JobLabels.ofTenant(user)
              .with(new JobRequest(user / 3, user % 2, 0, habit % 3, 0, List.of()))
              .with(VectorEpisode.columns(names, arrival, limit, random)));
      // Most jobs come in bursts of one kind. Near the end, enough kinds come at once to fill a
      // shortlist.
      boolean isCrowd = job > JOBS - CROWD;
      boolean isBurst = !isCrowd && random.nextBoolean();
      habit = isBurst ? habit : isCrowd ? 7 * job : random.nextInt(3 * USERS);
      arrival += isCrowd ? 0 : random.nextInt(isBurst ? 100 : 4_500);
    }
    simulator.reset(log.build().withEstimates(limits));
    return simulator;
  }

  @Override
  public Object setup() {
    return object("capacity", POOL.capacity());
  }

  @Override
  public int stride() {
    return 1;
  }

  @Override
  public Object state(ClusterState state) {
    events.clear();
    cursor.catchUp(state.now());
    return object("now", state.now(), "events", List.copyOf(events));
  }

  @Override
  public Object choice(ClusterState state, int action) {
    return action == Environment.MOVE_ON
        ? object()
        : object("job", state.rank(state.slotOf(action)));
  }

  @Override
  public void reset() {}

  @Override
  public void submitted(int job) {
    JobLabels labels = jobs.labels(job);
    Map<String, Object> event = add("submit", job, jobs.submitTime(job));
    event.putAll(
        object(
            "timeLimit", jobs.hasEstimate(job) ? jobs.estimate(job) : Jobset.NO_ESTIMATE,
            "demand", IntStream.range(0, jobs.resources()).map(r -> jobs.demand(job, r)).toArray(),
            "user", labels.tenant(),
            "name", labels.request().nameHash(),
            "account", labels.request().account(),
            "partition", labels.request().partition(),
            "qos", labels.request().qos(),
            "weight", labels.values().weight(),
            "deadline", labels.values().get(JobColumn.DEADLINE)));
  }

  @Override
  public void started(int job) {
    add("start", job, jobs.startTime(job));
  }

  @Override
  public void finished(int job) {
    add("finish", job, jobs.finishTime(job));
  }

  private Map<String, Object> add(String kind, int job, long time) {
    Map<String, Object> event = object("event", kind, "time", time, "job", job);
    events.add(event);
    return event;
  }
}
