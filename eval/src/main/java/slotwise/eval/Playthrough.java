package slotwise.eval;

import java.util.List;
import slotwise.agent.rules.market.Ledger;

/**
 * What one policy did on some workloads.
 *
 * @param schedules one for each workload
 * @param ledgers one for each workload if the policy settles payments, and otherwise none
 */
public record Playthrough<R>(List<R> schedules, List<Ledger> ledgers) {}
