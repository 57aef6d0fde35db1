package slotwise.report;

import java.util.ArrayList;
import java.util.List;
import slotwise.agent.file.InputType;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.LogLayout;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.experiment.config.Key;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Json;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;

/** Describes what a policy file says about itself. */
public final class PolicySummary {
  private PolicySummary() {}

  public static Summary of(SavedPolicy policy) {
    Fields data =
        new Fields()
            .with("network", policy.networkType())
            .with("inputs", policy.architecture().inputs())
            .with("hidden", policy.hidden())
            .with("outputs", policy.architecture().outputs())
            .with("parameters", policy.architecture().parameters())
            .with("selection", Key.nameOf(policy.selection()))
            .with("weightsSha256", policy.weightsSha256())
            .with("layout", Json.fieldsOf(policy.layout()));
    if (!policy.extraInputs().isEmpty()) {
      data.put(
          "extraInputs",
          policy.extraInputs().stream().map(InputType::toJson).map(Json::fieldsOf).toList());
    }
    if (!(policy.layout() instanceof LogLayout)) {
      policy.window().ifPresent(window -> data.put("window", Json.fieldsOf(window)));
    }
    data.putAll(Json.fieldsOf(policy.origin()));
    data.put("config", data.remove("config")); // It is long, so it goes last.
    Fields shown = data.flattened();
    if (policy.layout() instanceof ForecastLayout layout) {
      // The weights themselves would fill several screens.
      shown.put("layout.predictor.parameters", layout.predictor().flat().length);
    }
    List<String> lines = new ArrayList<>();
    shown.forEach((key, value) -> lines.add("%-21s %s".formatted(key, printable("" + value))));
    return new Summary(List.of(Paragraph.of(lines)), data);
  }

  /** A policy may come from anyone, so its text must not drive the terminal. */
  private static String printable(String text) {
    return text.strip()
        .replaceAll("[\\p{Cc}&&[^\\n]]", "?")
        .replace("\n", System.lineSeparator() + " ".repeat(22));
  }
}
