package slotwise.agent.rules.market;

import java.util.Arrays;
import slotwise.agent.rules.market.game.AssignmentAuction;
import slotwise.agent.rules.market.game.VectorSet;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;

/**
 * Each round matches jobs to machines where they fit now, one job a machine, for the greatest sum
 * of 1 / run time, and charges the jobs Clarke payments. Jobs that are alike bid as one kind, and
 * so do machines that every job values alike.
 */
public final class VcgMatch extends RoundRule implements Mechanism {
  private static final int SPEED_WORDS = 2;

  private final Ledger ledger;
  private final AssignmentAuction matching;
  private final KindQueues jobs;
  private final KindQueues machines;
  private final VectorSet offers;
  private final int[] offer; // A machine's speed, then a bit for each kind of job that fits it.

  public VcgMatch(ClusterSpec cluster) {
    super(cluster);
    int count = cluster.machines().size();
    ledger = new Ledger(Ledger.Terms.JOBS_PAY, count);
    matching = new AssignmentAuction(cluster.slots(), count);
    jobs = new KindQueues(cluster.slots());
    machines = new KindQueues(count);
    offer = new int[SPEED_WORDS + 1 + cluster.slots() / Integer.SIZE];
    offers = new VectorSet(offer.length);
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  @Override
  void planRound(ClusterState state) {
    groupJobs(state);
    if (jobs.count() == 0) {
      return;
    }
    groupMachines(state);
    collectBids(state);
    matching.solve();
    for (int machineKind = 0; machineKind < machines.count(); machineKind++) {
      for (int jobKind = 0; jobKind < jobs.count(); jobKind++) {
        for (int pairs = matching.sold(jobKind, machineKind); pairs > 0; pairs--) {
          int machine = machines.take(machineKind);
          start(state.action(jobs.take(jobKind), machine));
          ledger.add(machine, matching.price(machineKind));
        }
      }
    }
  }

  private void groupJobs(ClusterState state) {
    jobs.clear();
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      int kind = 0;
      while (kind < jobs.count() && !state.areAlike(jobs.first(kind), slot)) {
        kind++;
      }
      if (kind < jobs.count() || state.fitsSomewhere(slot)) {
        jobs.add(kind, slot);
      }
    }
  }

  private void groupMachines(ClusterState state) {
    machines.clear();
    offers.clear(state.machines());
    for (int machine = 0; machine < state.machines(); machine++) {
      Arrays.fill(offer, 0);
      boolean wanted = false;
      for (int kind = 0; kind < jobs.count(); kind++) {
        if (state.fitsNow(jobs.first(kind), machine)) {
          offer[SPEED_WORDS + kind / Integer.SIZE] |= 1 << (kind % Integer.SIZE);
          wanted = true;
        }
      }
      if (wanted) {
        long speed = Double.doubleToLongBits(state.speed(machine));
        offer[0] = (int) speed;
        offer[1] = (int) (speed >>> Integer.SIZE);
        machines.add(offers.add(offer), machine);
      }
    }
  }

  private void collectBids(ClusterState state) {
    matching.clear(jobs.count(), machines.count());
    for (int machineKind = 0; machineKind < machines.count(); machineKind++) {
      matching.setItems(machineKind, machines.size(machineKind));
    }
    for (int jobKind = 0; jobKind < jobs.count(); jobKind++) {
      matching.setBidders(jobKind, jobs.size(jobKind));
      int slot = jobs.first(jobKind);
      for (int machineKind = 0; machineKind < machines.count(); machineKind++) {
        int machine = machines.first(machineKind);
        if (state.fitsNow(slot, machine)) {
          matching.setValue(jobKind, machineKind, 1.0 / state.runTicks(slot, machine));
        }
      }
    }
  }
}
