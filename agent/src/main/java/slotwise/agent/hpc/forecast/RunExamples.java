package slotwise.agent.hpc.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import slotwise.agent.network.Activations;
import slotwise.agent.network.Network;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.observe.Observations;

/**
 * Finished jobs as a predictor learns from them and is judged on them: what was known of each as it
 * arrived or started, and how long it then ran.
 */
public final class RunExamples {
  /** One job. Its estimate may be {@code Jobset.NO_ESTIMATE}. */
  private record Outcome(int estimate, long runTime) {}

  private final Observations inputs = new Observations();
  private final List<Outcome> outcomes = new ArrayList<>();

  /** Adds a cluster's finished jobs: of each two, one as it arrived and one as it started. */
  public void addAll(LogState state) {
    JobHistory jobs = state.history();
    var kinds = new JobKinds(jobs);
    JobListener collector =
        new JobListener() {
          @Override
          public void reset() {}

          @Override
          public void submitted(int job) {
            kinds.submitted(job);
            if (job % 2 == 0) {
              add(job, jobs.submitTime(job));
            }
          }

          @Override
          public void started(int job) {
            if (job % 2 == 1) {
              add(job, jobs.startTime(job));
            }
            kinds.started(job);
          }

          @Override
          public void finished(int job) {
            kinds.finished(job);
          }

          private void add(int job, long now) {
            if (jobs.finishTime(job) != Timeline.NEVER) {
              JobKind kind = kinds.of(job);
              int at = inputs.addFeatureRow(JobKind.INPUTS);
              kind.write(inputs.features(), at, kind.inputTime(now));
              outcomes.add(new Outcome(kind.estimate, jobs.runTime(job)));
            }
          }
        };
    jobs.new Cursor(collector).catchUp(state.now());
  }

  public int size() {
    return outcomes.size();
  }

  /** A row for each example. */
  public Observations inputs() {
    return inputs;
  }

  /** How many of the network's outputs count for the example: those of the bins that it reached. */
  public int binsReached(int example) {
    Outcome outcome = outcomes.get(example);
    return Math.min(
        RunForecast.binsBefore(outcome.estimate()),
        RunForecast.binsBefore((int) Math.max(1, outcome.runTime())) + 1);
  }

  public boolean endedBy(int example, int bin) {
    return outcomes.get(example).runTime() <= RunForecast.edge(bin);
  }

  /** Gives each example's forecast to the action, in an object that the next one overwrites. */
  public void forecastEach(Predictor predictor, ObjIntConsumer<RunForecast> action) {
    Network network = predictor.newNetwork();
    var activations = new Activations(network.architecture());
    network.forward(inputs, 0, activations);
    var forecast = new RunForecast();
    for (int example = 0; example < size(); example++) {
      forecast.limitTo(outcomes.get(example).estimate());
      forecast.set(activations.scores(), example * RunForecast.OUTPUTS);
      action.accept(forecast, example);
    }
  }
}
