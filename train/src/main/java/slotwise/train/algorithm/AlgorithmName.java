package slotwise.train.algorithm;

import slotwise.train.rollout.Collector;

/** The algorithms that a config can name. A new one is an {@link Algorithm} and an entry here. */
public enum AlgorithmName {
  REINFORCE(Reinforce::new),
  IMITATION(Imitation::new),
  EVOLUTION(EvolutionStrategies::new);

  private interface Factory {
    <S, W> Algorithm<W> create(TrainingConfig config, Collector<S, W> collector);
  }

  @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
  private final Factory factory;

  AlgorithmName(Factory factory) {
    this.factory = factory;
  }

  public <W> Algorithm<W> create(TrainingConfig config, Collector<?, W> collector) {
    return factory.create(config, collector);
  }
}
