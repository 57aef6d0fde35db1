package slotwise.agent.onnx;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import slotwise.env.Environment;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobValues;

/** A made-up episode for test vectors, and how its states and actions are written as JSON. */
interface VectorEpisode<S> {
  /** A simulator at the episode's first decision. */
  Environment<S, ?> simulator();

  /** The cluster or the pipelines. */
  Object setup();

  /** Only every so many decisions are written, so that the vectors span more of the episode. */
  int stride();

  Object state(S state);

  Object choice(S state, int action);

  /** An object of these keys and values in turn, which keeps their order. */
  static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int at = 0; at < keysAndValues.length; at += 2) {
      object.put((String) keysAndValues[at], keysAndValues[at + 1]);
    }
    return object;
  }

  /** A weight and a deadline, which only a policy with extra inputs reads. */
  static JobValues columns(ColumnNames names, long arrival, int duration, Random random) {
    return new JobValues(
        names,
        arrival,
        1 + random.nextInt(5),
        (double) arrival + duration * (2 + random.nextInt(8)));
  }
}
