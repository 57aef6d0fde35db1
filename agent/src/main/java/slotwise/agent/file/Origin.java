package slotwise.agent.file;

import com.google.gson.annotations.SerializedName;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a policy was made.
 *
 * @param config the whole config, as YAML
 * @param iteration training iterations behind these weights
 * @param steps environment steps behind these weights
 * @param validationScore the mean objective per job on the validation workloads
 * @param startedFromSha256 the weights that were fine-tuned, or null if training began afresh
 * @param versions the software that made it, by name
 * @param savedTraits the range of each figure of the work that it was trained on, such as its load.
 *     Files of the first release have none, and are written back without them
 */
public record Origin(
    String config,
    long seed,
    int iteration,
    long steps,
    double validationScore,
    String workloadSha256,
    @Nullable String startedFromSha256,
    Map<String, String> versions,
    @SerializedName("traits") @Nullable Map<String, Span> savedTraits) {
  /** The lowest and the highest value of a figure. */
  public record Span(double low, double high) {
    public Span with(Span other) {
      return new Span(Math.min(low, other.low), Math.max(high, other.high));
    }
  }

  public Origin {
    Objects.requireNonNull(config, "config");
    Objects.requireNonNull(workloadSha256, "workloadSha256");
    versions = Collections.unmodifiableMap(new TreeMap<>(versions));
    savedTraits =
        savedTraits == null ? null : Collections.unmodifiableMap(new TreeMap<>(savedTraits));
  }

  /** The saved traits, which are empty if the file has none. */
  public Map<String, Span> traits() {
    return savedTraits == null ? Map.of() : savedTraits;
  }
}
