package slotwise.cloudsim;

import ch.qos.logback.classic.Level;
import org.cloudsimplus.brokers.DatacenterBrokerSimple;
import org.cloudsimplus.core.CloudSimPlus;
import org.cloudsimplus.datacenters.DatacenterSimple;
import org.cloudsimplus.hosts.HostSimple;
import org.cloudsimplus.resources.Pe;
import org.cloudsimplus.resources.PeSimple;
import org.cloudsimplus.schedulers.cloudlet.CloudletSchedulerSpaceShared;
import org.cloudsimplus.util.Log;
import org.cloudsimplus.vms.Vm;
import org.cloudsimplus.vms.VmSimple;

/** Schedules a job file on the paper's cluster, simulated by CloudSim Plus, with a saved policy. */
public final class CloudSimExample {
  private static final ClusterSpec CLUSTER = ClusterSpec.paper();
  private static final double MIPS = 1000;
  private static final double MIN_EVENT_GAP_SECONDS = 0.001;

  private CloudSimExample() {}

  public static void main(String[] args) {
    if (args.length != 2) {
      System.err.println("Usage: java -jar cloudsim-example.jar POLICY_FILE JOBS.csv");
      System.exit(2);
    }
    double slowdown = meanSlowdown(Path.of(args[0]), JobFile.read(Path.of(args[1]), CLUSTER).jobsets());
    System.out.printf(Locale.ROOT, "Mean slowdown in CloudSim Plus: %.3f%n", slowdown);
  }

  static double meanSlowdown(Path policy, List<Jobset> jobsets) {
    Log.setLevel(Level.ERROR);
    double total = 0;
    for (int i = 0; i < jobsets.size(); i++) {
      total += totalSlowdown(Scheduler.load(policy, CLUSTER.machines(), i), jobsets.get(i));
    }
    return total / jobsets.stream().mapToInt(Jobset::size).sum();
  }

  private static double totalSlowdown(Scheduler scheduler, Jobset jobs) {
    int cores = CLUSTER.machines().get(0).capacity().get(0);
    int megabytes = CLUSTER.machines().get(0).capacity().get(1);
    var simulation = new CloudSimPlus(MIN_EVENT_GAP_SECONDS);
    List<Pe> elements = Stream.<Pe>generate(() -> new PeSimple(MIPS)).limit(cores).toList();
    new DatacenterSimple(simulation, List.of(new HostSimple(megabytes, 100_000, 100_000, elements)));
    Vm vm = new VmSimple(MIPS, cores).setRam(megabytes).setCloudletScheduler(new CloudletSchedulerSpaceShared());
    var broker = new DatacenterBrokerSimple(simulation);
    broker.setShutdownWhenIdle(false);
    broker.submitVm(vm);
    var dispatcher = new Dispatcher(scheduler, broker, vm, jobs);
    simulation.start();
    return dispatcher.totalSlowdown();
  }
}
