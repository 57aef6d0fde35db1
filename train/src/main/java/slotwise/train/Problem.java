package slotwise.train;

import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.Workloads;
import slotwise.env.observe.Layout;

/**
 * What to learn.
 *
 * @param <S> the state that a policy sees
 * @param <W> the workload of one episode
 * @param environments gives a new environment
 * @param teacher the rule that a warm start copies, one for each thread
 */
public record Problem<S, W>(
    Supplier<? extends Environment<S, W>> environments,
    Layout<S> layout,
    Workloads<W> workloads,
    Supplier<Policy<S>> teacher) {}
