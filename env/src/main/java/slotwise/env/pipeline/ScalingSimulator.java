package slotwise.env.pipeline;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import slotwise.env.Environment;
import slotwise.env.observe.Layout;

/** Plays each episode on as many instances as its {@link Requests#instanceFactor} asks for. */
public final class ScalingSimulator implements Environment<PipelineState, Requests> {
  private final IntFunction<PipelineSpec> specs;
  private final Map<Integer, PipelineSimulator> byFactor = new HashMap<>();
  private final boolean takesForced;
  private PipelineSimulator current;

  private ScalingSimulator(IntFunction<PipelineSpec> specs, boolean takesForced) {
    this.specs = specs;
    this.takesForced = takesForced;
    current = simulator(1);
  }

  /**
   * Its simulators share their specs, so that an observer prepares for each only once. For a {@link
   * PacedLayout} they take the forced actions themselves, which are most, and which nothing can be
   * learned from.
   */
  public static Supplier<ScalingSimulator> of(PipelineSpec spec, Layout<PipelineState> layout) {
    Map<Integer, PipelineSpec> specs = new ConcurrentHashMap<>();
    return () ->
        new ScalingSimulator(
            factor -> specs.computeIfAbsent(factor, spec::withInstancesTimes),
            layout instanceof PacedLayout);
  }

  private PipelineSimulator simulator(int factor) {
    return byFactor.computeIfAbsent(
        factor, unused -> PipelineSimulator.forReturns(specs.apply(factor)));
  }

  @Override
  public void reset(Requests requests) {
    current = simulator(requests.instanceFactor());
    current.reset(requests);
  }

  @Override
  public PipelineState state() {
    return current.state();
  }

  @Override
  public double step(int action) {
    double reward = current.step(action);
    while (takesForced && !current.done()) {
      int forced = PipelineObserver.forcedAction(current.state(), true);
      if (forced == PipelineObserver.FREE_CHOICE) {
        break;
      }
      reward += current.step(forced);
    }
    return reward;
  }

  @Override
  public boolean done() {
    return current.done();
  }

  @Override
  public long now() {
    return current.now();
  }

  @Override
  public int ticksPerMoment() {
    return current.ticksPerMoment();
  }

  @Override
  public long steps() {
    return current.steps();
  }
}
