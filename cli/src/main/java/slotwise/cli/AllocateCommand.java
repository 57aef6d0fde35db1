package slotwise.cli;

import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import slotwise.agent.rules.market.game.PaymentRule;
import slotwise.agent.rules.market.game.Scheme;
import slotwise.agent.rules.market.game.Split;
import slotwise.env.InputException;
import slotwise.experiment.config.Key;
import slotwise.report.AllocationSummary;

@Command(
    name = "allocate",
    sortOptions = false,
    description =
        "Split a steady load over machines that are M/M/1 queues, and work out their payments.")
final class AllocateCommand implements Callable<Integer> {
  private static final int MAX_MACHINES = 10_000;

  @Option(
      names = "--rates",
      required = true,
      split = ",",
      paramLabel = "RATE",
      description = "The jobs that each machine says it serves per unit of time.")
  private double[] rates = {};

  @Option(
      names = "--load",
      required = true,
      paramLabel = "LOAD",
      description = "The jobs that arrive per unit of time.")
  private double load;

  @Option(
      names = "--scheme",
      required = true,
      paramLabel = "SCHEME",
      description = "coop (Nash bargaining), optim (least mean response time) or prop.")
  private Scheme scheme = Scheme.OPTIM;

  @Option(
      names = "--payments",
      paramLabel = "RULE",
      description = "vcg or archer-tardos. Needs --scheme optim.")
  private @Nullable String payments;

  @Option(
      names = "--true-rates",
      split = ",",
      paramLabel = "RATE",
      description = "The real rates, if some machine lies. Times, costs and profits use them.")
  private double @Nullable [] trueRates;

  @Mixin private FormatOption printing = new FormatOption();

  @Override
  public Integer call() {
    Optional<PaymentRule> rule = Optional.ofNullable(payments).map(this::paymentRule);
    if (rates.length > MAX_MACHINES) {
      throw new InputException(
          "--rates has " + rates.length + " rates, and the limit is " + MAX_MACHINES + ".");
    }
    Split split = scheme.split(rates, load);
    var output = new AllocationSummary(trueRates == null ? split : onTrueRates(split, trueRates));
    rule.ifPresent(chosen -> output.addPayments(chosen, chosen.payments(rates, load)));
    printing.print(output.summary());
    return 0;
  }

  private PaymentRule paymentRule(String name) {
    PaymentRule rule =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "vcg" -> PaymentRule.VCG;
          case "archer-tardos" -> PaymentRule.ARCHER_TARDOS;
          default ->
              throw new InputException(
                  "--payments is " + name + ", but the choices are vcg, archer-tardos.");
        };
    if (scheme != Scheme.OPTIM) {
      throw new InputException(
          "--payments are defined only for --scheme optim, and this is %s. Use optim, or leave --payments out."
              .formatted(Key.nameOf(scheme)));
    }
    return rule;
  }

  private static Split onTrueRates(Split reported, double[] truth) {
    if (truth.length != reported.machines()) {
      throw new InputException(
          "--true-rates needs one number for each of the " + reported.machines() + " --rates.");
    }
    Split split = reported.onRates(truth);
    for (int machine = 0; machine < truth.length; machine++) {
      if (Double.isInfinite(split.responseTime(machine))) {
        throw new InputException(
            "Machine %d (counting from 0) would get a load of %s, at or above its true rate of %s, so its queue would never stop growing. Lower its claim or the load."
                .formatted(machine, (float) split.load(machine), truth[machine]));
      }
    }
    return split;
  }
}
