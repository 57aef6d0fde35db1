package slotwise.agent.network;

import java.util.List;
import slotwise.env.observe.Layout;

/**
 * A stack of dense layers with ReLU between them. Its parameters are one flat vector in DL4J's
 * order: for each layer the weights, unit by unit, and then the biases.
 */
public record Architecture(int inputs, List<Integer> hidden, int outputs) {
  public static final int MAX_PARAMETERS = 50_000_000;

  public Architecture {
    hidden = List.copyOf(hidden);
  }

  public static Architecture of(Layout<?> layout, List<Integer> hidden) {
    return new Architecture(layout.inputs(), hidden, layout.outputs());
  }

  public int layers() {
    return hidden.size() + 1;
  }

  public int inputsOf(int layer) {
    return layer == 0 ? inputs : hidden.get(layer - 1);
  }

  public int outputsOf(int layer) {
    return layer == hidden.size() ? outputs : hidden.get(layer);
  }

  public int weightOffset(int layer) {
    return Math.toIntExact(parametersBefore(layer));
  }

  public int biasOffset(int layer) {
    return weightOffset(layer) + inputsOf(layer) * outputsOf(layer);
  }

  public int parameters() {
    return weightOffset(layers());
  }

  public boolean isTooLarge() {
    return parametersBefore(layers()) > MAX_PARAMETERS;
  }

  private long parametersBefore(int layer) {
    long count = 0;
    for (int before = 0; before < layer; before++) {
      count += (inputsOf(before) + 1L) * outputsOf(before);
    }
    return count;
  }
}
