package slotwise.cloudsim;

import org.cloudsimplus.brokers.DatacenterBroker;
import org.cloudsimplus.cloudlets.Cloudlet;
import org.cloudsimplus.cloudlets.CloudletSimple;
import org.cloudsimplus.core.CloudSimEntity;
import org.cloudsimplus.core.events.SimEvent;
import org.cloudsimplus.utilizationmodels.UtilizationModel;
import org.cloudsimplus.utilizationmodels.UtilizationModelDynamic;
import org.cloudsimplus.vms.Vm;

/**
 * Wakes at every tick, tells the policy what CloudSim is running, and submits the jobs it picks.
 * Processing elements are the policy's cpu, and megabytes of RAM its memory.
 */
final class Dispatcher extends CloudSimEntity {
  static final double TICK_SECONDS = 60;
  private static final int TICK = 9_000;

  /** CloudSim notices a finish a little late, so jobs end this long before their last tick does. */
  private static final double SLACK_SECONDS = 0.1;

  private record Placed(int job, long start, Cloudlet cloudlet) {}

  private final Scheduler scheduler;
  private final DatacenterBroker broker;
  private final Vm vm;
  private final Jobset jobs;
  private final List<Integer> queue = new ArrayList<>();
  private final List<Placed> committed = new ArrayList<>();
  private int arrived;
  private long tick;
  private double totalSlowdown;

  Dispatcher(Scheduler scheduler, DatacenterBroker broker, Vm vm, Jobset jobs) {
    super(broker.getSimulation());
    this.scheduler = scheduler;
    this.broker = broker;
    this.vm = vm;
    this.jobs = jobs;
  }

  /** By CloudSim's own clock, summed over the jobs that have finished. */
  double totalSlowdown() {
    return totalSlowdown;
  }

  @Override
  protected void startInternal() {
    schedule(SLACK_SECONDS / 10, TICK);
  }

  @Override
  public void processEvent(SimEvent event) {
    if (event.getTag() != TICK) {
      return;
    }
    collectFinished();
    while (arrived < jobs.size() && jobs.arrival(arrived) <= tick) {
      queue.add(arrived++);
    }
    while (ask() instanceof Decision.Start start) {
      int job = (int) start.job();
      queue.remove(Integer.valueOf(job));
      committed.add(new Placed(job, start.time(), cloudletOf(job)));
    }
    committed.stream().filter(placed -> placed.start() == tick).forEach(placed -> broker.submitCloudlet(placed.cloudlet()));
    if (arrived < jobs.size() || !queue.isEmpty() || !committed.isEmpty()) {
      tick++;
      schedule(tick * TICK_SECONDS - getSimulation().clock(), TICK);
    } else {
      getSimulation().terminate();
    }
  }

  private Decision ask() {
    scheduler.at(tick);
    for (Placed placed : committed) {
      scheduler.committed(0, placed.start(), placed.start() + jobs.duration(placed.job()), demandOf(placed.job()));
    }
    for (int job : queue) {
      scheduler.waiting(job, jobs.arrival(job), jobs.duration(job), demandOf(job));
    }
    return scheduler.decide();
  }

  private void collectFinished() {
    List<Placed> finished = committed.stream().filter(placed -> placed.cloudlet().isFinished()).toList();
    for (Placed placed : finished) {
      double finishTicks = placed.cloudlet().getFinishTime() / TICK_SECONDS;
      totalSlowdown += (finishTicks - jobs.arrival(placed.job())) / jobs.duration(placed.job());
    }
    committed.removeAll(finished);
  }

  private int[] demandOf(int job) {
    return new int[] {jobs.demand(job, 0), jobs.demand(job, 1)};
  }

  private Cloudlet cloudletOf(int job) {
    long instructions = Math.round((jobs.duration(job) * TICK_SECONDS - SLACK_SECONDS) * vm.getMips());
    var cloudlet = new CloudletSimple(job, instructions, jobs.demand(job, 0));
    cloudlet.setUtilizationModelRam(new UtilizationModelDynamic(UtilizationModel.Unit.ABSOLUTE, jobs.demand(job, 1)));
    return cloudlet.setVm(vm);
  }
}
