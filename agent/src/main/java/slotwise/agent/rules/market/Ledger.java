package slotwise.agent.rules.market;

import java.util.Arrays;

/** The payments of a {@link Mechanism}. */
public final class Ledger {
  /** Who pays or is paid, and for what. */
  public enum Terms {
    /** Jobs pay for their starts, in the units of their bids. */
    JOBS_PAY,
    /** Machines are paid for the ticks that they are busy. */
    PAID_FOR_WORK,
    /** Machines are paid for the ticks that their jobs spend in the system. */
    PAID_FOR_TIME
  }

  private final Terms terms;
  private final double[] byMachine;

  Ledger(Terms terms, int machines) {
    this.terms = terms;
    byMachine = new double[machines];
  }

  public Terms terms() {
    return terms;
  }

  /** What the machine was paid, or what the jobs paid for starting on it. */
  public double amount(int machine) {
    return byMachine[machine];
  }

  public double total() {
    return Arrays.stream(byMachine).sum();
  }

  public Ledger copy() {
    var copy = new Ledger(terms, byMachine.length);
    System.arraycopy(byMachine, 0, copy.byMachine, 0, byMachine.length);
    return copy;
  }

  void add(int machine, double amount) {
    byMachine[machine] += amount;
  }

  void clear() {
    Arrays.fill(byMachine, 0);
  }
}
