package slotwise.train.bench;

import java.util.random.RandomGenerator;
import slotwise.env.Environment;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.train.rollout.TrainingTask;

/** Real observations for checks and timings. */
public final class SampleBatch {
  private SampleBatch() {}

  /** At least this many rows, from training episodes played at random. */
  public static <S, W> Observations of(TrainingTask<S, W> task, int rows) {
    var batch = new Observations();
    Environment<S, W> environment = task.environments().get();
    Observer<S> observer = task.layout().newObserver();
    RandomGenerator random = Seeds.stream(0, Purpose.TRAINING_ACTIONS, 0, 0);
    for (int episode = 0; batch.rows() < rows; episode++) {
      environment.reset(task.workloads().training(0, 0, episode));
      while (!environment.done() && batch.rows() < rows) {
        int first = batch.scores();
        int action =
            observer.observe(environment.state(), batch)
                ? batch.actions()[random.nextInt(first, batch.scores())]
                : Environment.MOVE_ON;
        environment.step(action == Observations.MASKED ? Environment.MOVE_ON : action);
      }
    }
    return batch;
  }
}
